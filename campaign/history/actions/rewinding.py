"""Roll a campaign back to the moment when one of its turns opened."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.locking import acting, wake
from campaign.core.models import Campaign, Membership, Step, Turn
from campaign.core.refusals import Refusal
from campaign.core.rulesets import turn_ruleset_of
from campaign.history import news
from campaign.history.actions import amending
from campaign.orders.actions import redraft
from campaign.rules import codec
from campaign.turns.actions import steps
from campaign.turns.actions.mastering import phase_key
from campaign.turns.models import Arrival


def stage_key(campaign: Campaign) -> str:
    """What a form says it saw, so that nobody undoes more than he meant to."""
    if campaign.turn is None:
        return ""
    return (
        f"{phase_key(campaign.turn)}.{campaign.has_ended}.{amending.applied_in(campaign).count()}"
    )


def roll_back(master: Membership, seen: str, number: int, reason: str) -> Turn:
    with acting(master, as_master=True) as campaign:
        if stage_key(campaign) != seen:
            raise Refusal(_("The campaign has moved on since you opened this page."))
        old = campaign.turns.standing().filter(number=number).first()
        if old is None:
            raise Refusal(_("The campaign has no turn %(number)s.") % {"number": number})
        now, had_ended = timezone.now(), campaign.has_ended
        ruleset = turn_ruleset_of(campaign)
        state = ruleset.fit(_opening_state(old), ruleset.read_state(campaign))

        campaign.battles.open().filter(turn__number__gte=number).cancel()
        ruleset.before_roll_back(old)
        restored = amending.undo_from(old)
        campaign.turns.standing().filter(number__gte=number).update(superseded_at=now)
        ruleset.write_state(campaign, state)
        # Nobody is put out before the first aftermath, however little he starts with.
        _revive(campaign, ruleset.standing(state).out if number > 1 else (), now)
        turn = steps.open_from(campaign, number, now)
        redraft(old, turn)

        template = gettext_noop("Rolled the campaign back to the start of turn %(number)s")
        audit.log(master, template, reason, number=number)
        for battle in restored:
            template = gettext_noop("Undid the amendment of the battle at %(place)s (%(turn)s)")
            audit.log(master, template, reason, place=battle.place, turn=battle.turn)
        news.tell_roll_back(turn, reason, restored, had_ended=had_ended)
        wake(campaign)
        return turn


def _opening_state(turn: Turn) -> Any:
    opening = turn.steps.filter(kind=Step.Kind.OPEN).first()
    if opening is None:
        earlier = turn.campaign.turns.standing().get(number=turn.number - 1)
        opening = earlier.steps.get(kind=Step.Kind.CLOSE)
    ruleset = turn_ruleset_of(turn.campaign)
    state = codec.load(ruleset.state_type, opening.after)
    # Latecomers keep their seats, so their sides arrive that much earlier.
    for arrival in Arrival.objects.filter(side__campaign=turn.campaign_id).select_related("side"):
        arrived = codec.load(ruleset.state_type, arrival.state)
        state = ruleset.readmit(state, arrived, arrival.side.key)
    return state


def _revive(campaign: Campaign, out: Collection[str], now: datetime) -> None:
    campaign.sides.update(is_out=False, has_won=False)
    campaign.sides.filter(key__in=out).update(is_out=True)
    if campaign.status == Campaign.Status.PAUSED:
        # Resuming moves deadlines on by the pause, and the new ones have only just been set.
        campaign.paused_at = now
    else:
        campaign.status, campaign.paused_at = Campaign.Status.RUNNING, None
    campaign.ended_at, campaign.set_aside_at, campaign.failures = None, None, 0
    campaign.save(update_fields=["status", "paused_at", "ended_at", "set_aside_at", "failures"])
