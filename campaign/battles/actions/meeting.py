"""Opponents agree when and where to play."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.battles.actions.playing import playing
from campaign.battles.meetings import is_agreed, may_meet, proposal_of, tell_opponents
from campaign.battles.models import Battle, Party
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.ui.times import when_text


def propose(seat: Membership, battle: Battle, at: datetime, place: str) -> None:
    """A new proposal replaces the last one, even if that was agreed."""
    with playing(seat, battle) as party:
        _check_may_meet(party)
        due = party.battle.due_at
        if at <= timezone.now():
            raise Refusal(_("That time has passed."))
        if due and at > due > timezone.now():
            text = _("The report is due by %(time)s. Meet earlier, or ask a master for more time.")
            raise Refusal(text % {"time": when_text(due)})
        _put(party, at, place)
        tell_opponents(party, lambda: _("%(battle)s: your opponent proposes a date"))


def agree(seat: Membership, battle: Battle, seen: str) -> None:
    with playing(seat, battle) as party:
        _check_may_meet(party)
        _check_seen(party.battle, seen)
        if party.agrees_to_meet:
            return
        party.agrees_to_meet = True
        party.save(update_fields=["agrees_to_meet"])
        if is_agreed(party.battle):
            tell_opponents(party, lambda: _("%(battle)s: the date is agreed"))


def call_off(seat: Membership, battle: Battle, seen: str) -> None:
    with playing(seat, battle) as party:
        _check_seen(party.battle, seen)
        _put(party, None, "")
        tell_opponents(party, lambda: _("%(battle)s: the date is off"))


def _put(proposer: Party, at: datetime | None, place: str) -> None:
    battle = proposer.battle
    battle.meet_at, battle.meet_place = at, place
    battle.save(update_fields=["meet_at", "meet_place"])
    for party in battle.parties.all():
        party.agrees_to_meet = at is not None and party == proposer
        party.save(update_fields=["agrees_to_meet"])


def _check_may_meet(party: Party) -> None:
    if not may_meet(party.battle):
        raise Refusal(_("There is no game to arrange for this battle."))


def _check_seen(battle: Battle, seen: str) -> None:
    if battle.meet_at is None or seen != proposal_of(battle):
        raise Refusal(_("The proposal has changed since you opened this page. Look at it again."))
