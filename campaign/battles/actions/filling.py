"""A player writes the half of a report that his opponent has not sent."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.battles.actions import progress
from campaign.battles.actions.playing import playing, require_seen
from campaign.battles.fates import may_be_filled_in
from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle, Party
from campaign.core.models import Membership
from campaign.core.refusals import Refusal


def half_to_fill(party: Party) -> Party | None:
    """The opponent whose half this party's players may write, or correct, by now."""
    battle = party.battle
    if not may_be_filled_in(battle) or not kind_of(battle).in_halves:
        return None
    if party.report is None or party.is_filled_in or not battle.is_open:
        return None
    return next((p for p in party.opponents if p.report is None or p.is_filled_in), None)


def fill_in(seat: Membership, battle: Battle, data: Any, seen: str) -> None:
    """The opponent is then asked to check it like any report, and may send his own instead."""
    with playing(seat, battle) as party:
        require_seen(party.battle, seen)
        other = half_to_fill(party)
        if other is None:
            raise Refusal(_("Only your opponent can write his half now."))
        if other.report != data:
            progress.replace_report(other, data, other.story, seat)
            other.is_filled_in, party.has_confirmed = True, not party.dispute
            Party.objects.bulk_update([other, party], ["is_filled_in", "has_confirmed"])
