"""Entering squads at the review, and a master's changes to them afterwards."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.core.registry import SeatChange
from campaign.grid import storage
from campaign.grid.actions import cards
from campaign.grid.actions.editing import editing, keep
from campaign.grid.models import Squad
from campaign.grid.revision import revised, without
from campaign.grid.seen import of_squad
from campaign.grid.wording.names import rank_name
from campaign.rules import grid


def save(
    master: Membership,
    wanted: grid.Squad,
    *,
    seen: str = "",
    player: Membership | None = None,
    reason: str = "",
) -> None:
    """Add a squad, or change the one of which `of_squad` gave `seen`."""
    added, changed = gettext_noop("Brought in %(squad)s"), gettext_noop("Changed squad %(squad)s")
    with editing(master, changed if seen else added, reason, squad=wanted.name) as campaign:
        state = storage.read_state(campaign)
        if of_squad(campaign, state, wanted.id) != seen:
            raise Refusal(stale_text())
        if player and not campaign.seats.active().filter(pk=player.pk, side__key=wanted.side):
            raise Refusal(foreign_player_text())
        keep(campaign, *revised(state, wanted))
        campaign.squads.filter(key=wanted.id).update(player=player)


def stale_text() -> str:
    return _("The squad has changed since you opened this page. Open it again.")


def foreign_player_text() -> str:
    return _("A squad is led by a player of its own side.")


def appoint(
    master: Membership, row: Squad, rank: grid.Rank | None, seen: str | None = None
) -> None:
    """`seen` is the rank that the master was shown, or empty if he was shown no officer."""

    def appointed(squad: grid.Squad, rules: grid.Rules) -> grid.Squad:
        if seen is not None and seen != (squad.rank or ""):
            text = _("The squad's officer has just changed: %(rank)s. Nothing was saved.")
            raise Refusal(text % {"rank": rank_name(squad.rank)})
        return replace(squad, rank=rank)

    _amend(master, row, gettext_noop("Changed the officer of %(squad)s"), appointed)


def reinforce(master: Membership, row: Squad, soldiers: int = 0, virtual: int = 0) -> None:
    def reinforced(squad: grid.Squad, rules: grid.Rules) -> grid.Squad:
        fresh = (grid.Soldier(rules.max_hits),) * soldiers
        return replace(squad, soldiers=squad.soldiers + fresh, virtual=squad.virtual + virtual)

    _amend(master, row, gettext_noop("Reinforced %(squad)s"), reinforced)


def _amend(
    master: Membership,
    row: Squad,
    template: str,
    change: Callable[[grid.Squad, grid.Rules], grid.Squad],
) -> None:
    with editing(master, template, squad=row) as campaign:
        state = _state_with(campaign, row)
        keep(campaign, *revised(state, change(state.squads[row.key], state.rules)))


def grant_favour(master: Membership, row: Squad) -> None:
    with editing(master, gettext_noop("Changed squad %(squad)s"), squad=row) as campaign:
        if campaign.is_under_way:
            raise Refusal(_("A Lady's favour is won at the review, before the first turn."))
        keep(campaign, *grid.grant_favour(_state_with(campaign, row), row.key))


def remove(master: Membership, row: Squad, seen: str | None = None) -> None:
    """Take a squad off the board. Once play has begun its row stays, for the squad's log."""
    with editing(master, gettext_noop("Took %(squad)s off the board"), squad=row) as campaign:
        if seen is not None and seen != of_squad(campaign, storage.read_state(campaign), row.key):
            raise Refusal(stale_text())
        keep(campaign, *without(_state_with(campaign, row), row.key))
        if not campaign.is_under_way:
            cards.revoke(master, row)
            campaign.squads.filter(pk=row.pk).delete()


def follow_seat(seat: Membership, change: SeatChange) -> None:
    """A seat that changes sides stops leading its squads. One that was left keeps them."""
    seat.squads.exclude(side=seat.side_id or 0).update(player=None)


def _state_with(campaign: Campaign, row: Squad) -> grid.State:
    state = storage.read_state(campaign)
    if row.campaign_id != campaign.pk or row.key not in state.squads:
        raise Refusal(_("There is no such squad."))
    # A stored campaign, or a battle that a roll-back reopened, may have left hits to spare.
    return grid.within_hits(state)
