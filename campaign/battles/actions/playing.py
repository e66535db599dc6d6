"""What a battle's players do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.battles import news
from campaign.battles.actions import progress, recording
from campaign.battles.kinds import kind_of, reporter_of, verdict_text
from campaign.battles.models import Battle, Party, Summons
from campaign.battles.summonses import is_for_dice_alone
from campaign.core.locking import acting, require_under_way, touch, wake
from campaign.core.models import Membership
from campaign.core.refusals import Refusal

Status = Battle.Status


@contextmanager
def playing(seat: Membership, battle: Battle) -> Iterator[Party]:
    """The party that this seat plays, read afresh under the lock and reviewed afterwards."""
    with acting(seat) as campaign:
        require_under_way(campaign)
        battle = campaign.battles.with_parties().get(pk=battle.pk)
        party = battle.party_played_by(seat)
        if party is None:
            raise Refusal(_("You do not play this battle."))
        if not battle.is_open:
            raise Refusal(_("This battle is over, so nothing was changed."))
        if campaign.answer_hours is not None:
            party.summonses.filter(seat=seat).update(answer=Summons.Answer.ACCEPTED)
        yield party
        progress.review(battle, timezone.now())
        touch(campaign)
        wake(campaign)


def choose(seat: Membership, battle: Battle, choice: Any) -> None:
    with playing(seat, battle) as party:
        if not party.must_choose:
            raise Refusal(_("That has already been decided."))
        progress.apply_choice(party, choice)


def report(seat: Membership, battle: Battle, data: Any, story: str, seen: str) -> None:
    """File the seat's report. `seen` is the battle's revision when the form was opened."""
    with playing(seat, battle) as party:
        battle = party.battle
        if battle.status == Status.PREPARING:
            raise Refusal(_("This battle is not ready to be played yet."))
        if is_for_dice_alone(party):
            raise Refusal(_("Nobody plays your opponent, so only dice can settle this battle."))
        filed = filed_for(party)
        if filed and (filed.reported_by_id, filed.report, filed.story) != (seat.pk, data, story):
            require_seen(battle, seen)
        if filed and filed.report == data:
            _repeat_report(party, story, seat)
            return
        if filed and filed.is_corrected:
            raise Refusal(
                _("Only a master can change a master's report. If it is wrong, dispute it.")
            )
        _change_report(party, data, story, seat)
        if kind_of(battle).in_halves and any(_owes_half(each) for each in party.opponents):
            news.tell_players(
                battle,
                filter(_owes_half, party.opponents),
                "half",
                lambda: _("%(battle)s: your opponent has reported, and it is your turn"),
            )


def filed_for(party: Party) -> Party | None:
    """The party that holds the report which this one's would replace."""
    if kind_of(party.battle).in_halves:
        return None if party.report is None else party
    return reporter_of(party.battle)


def _repeat_report(party: Party, story: str, seat: Membership) -> None:
    """Sending the same report again leaves confirmations and disputes. Its story may be new."""
    if story != party.story:
        progress.tell_story(party, story)
        recording.note_author(party, seat)
    if not kind_of(party.battle).in_halves and not party.dispute:
        party.has_confirmed = True
    party.is_filled_in = False
    party.save()


def _change_report(party: Party, data: Any, story: str, seat: Membership) -> None:
    battle = party.battle
    # An objector who reports the whole battle has put right what he objected to.
    if not kind_of(battle).in_halves and party.may_end_dispute(seat):
        party.dispute, party.disputed_by = "", None
    concerns_masters = battle.is_whole and any(
        each.dispute or each.is_corrected for each in battle.parties.all()
    )
    party.corrected_by = None
    progress.replace_report(party, data, story, seat)
    recording.note_author(party, seat)
    if concerns_masters and not battle.is_friendly:
        cause = f"changed:{battle.revision}"
        news.tell_masters(battle, cause, lambda: _("%(battle)s: a player has changed his report"))


def _owes_half(party: Party) -> bool:
    return party.report is None and not party.is_automated


def confirm(seat: Membership, battle: Battle, seen: str, proposal: Any = None) -> None:
    """Agree with the whole report, proposing a result if the masters would decide it."""
    with playing(seat, battle) as party:
        battle = party.battle
        _require_whole(battle, seen)
        if proposal is not None and not verdict_text(battle, proposal):
            raise Refusal(_("That result cannot be proposed for this battle."))
        if not party.may_end_dispute(seat):
            raise Refusal(_("A teammate disputes this report. Only he or a master can end that."))
        party.has_confirmed, party.proposal = True, proposal
        party.dispute, party.disputed_by = "", None
        party.save()
        if not any(each.dispute for each in battle.parties.all()):
            battle.status = Status.CONFIRMING
            battle.save()


def dispute(seat: Membership, battle: Battle, seen: str, objection: str) -> None:
    with playing(seat, battle) as party:
        _require_whole(party.battle, seen)
        if not objection.strip():
            raise Refusal(_("Say what is wrong with the report."))
        progress.dispute(party, objection, seat)


def offer_dice(seat: Membership, battle: Battle, wanted: bool = True) -> None:
    """Once every party wants dice, they settle the battle."""
    with playing(seat, battle) as party:
        battle = party.battle
        if battle.status != Status.FIGHTING or not kind_of(battle).has_dice:
            raise Refusal(_("This battle cannot be settled by dice now."))
        if wanted and any(each.is_corrected for each in battle.parties.all()):
            raise Refusal(
                _("A master has entered a report, so only a master can leave it to dice.")
            )
        party.wants_dice = wanted
        party.save()
        undecided = [each for each in party.opponents if not each.wants_dice]
        if wanted:
            news.tell_players(
                battle, undecided, "dice", lambda: _("%(battle)s: your opponent offers dice")
            )


def _require_whole(battle: Battle, seen: str) -> None:
    require_seen(battle, seen)
    if not battle.is_whole:
        raise Refusal(_("The report is not complete yet."))


def require_seen(battle: Battle, seen: str) -> None:
    if battle.revision != seen:
        raise Refusal(_("The report has changed since you opened this page. Look at it again."))
