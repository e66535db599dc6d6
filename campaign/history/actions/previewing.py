"""Play the next step with throwaway dice, in a transaction that is never committed."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.battles.actions import progress
from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle
from campaign.core import audit
from campaign.core.fields import new_secret
from campaign.core.locking import acting, require_under_way
from campaign.core.models import Membership, Turn
from campaign.core.refusals import Refusal
from campaign.turns.actions import steps


@contextmanager
def rehearsal(master: Membership) -> Iterator[Turn]:
    """The present turn, one step on. Read and draw it inside the block: after that it is gone."""
    with acting(master, as_master=True) as campaign:
        require_under_way(campaign)
        turn = campaign.turn
        if turn is None:
            raise Refusal(_("This campaign has no turns."))
        if master.side is not None:
            template = gettext_noop("Previewed turn %(number)s, and so saw every side's orders")
            audit.log(master, template, number=turn.number)
        with transaction.atomic():
            # Saved, so that whatever reads the turn afresh cannot roll the real dice.
            turn.campaign, turn.seed = campaign, new_secret()
            turn.save(update_fields=["seed"])
            _take_step(turn)
            yield turn
            transaction.set_rollback(True)


def _take_step(turn: Turn) -> None:
    if turn.phase == Turn.Phase.ORDERS:
        steps.resolve_movement(turn, timezone.now())
        return
    for battle in turn.battles.open().with_parties():
        _settle(battle)
    steps.close_turn(turn, timezone.now())


def _settle(battle: Battle) -> None:
    """Settle a battle for the preview: by its whole report, or else by dice."""
    if not battle.is_whole:
        progress.settle_by_dice(battle)
    if battle.is_open:
        assessment = kind_of(battle).assess(battle)
        if assessment.needs_verdict:
            battle.verdict = progress.joint_proposal(battle) or assessment.fair_verdict
        progress.settle(battle, Battle.SettledBy.MASTER)
