"""Squads' orders, each a line on its side's sheet."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.automation import automated_sides
from campaign.core.models import MASTERS, Membership, Turn
from campaign.core.refusals import Refusal
from campaign.grid import storage
from campaign.grid.actions.editing import live_reason
from campaign.grid.models import Squad
from campaign.grid.wording.names import Names, order_text
from campaign.orders.actions import fill_in, overwrites_unseen, rewrite, writing
from campaign.orders.sheets import entries_of
from campaign.rules import grid


def give_order(seat: Membership, squad: Squad, order: grid.Order, turn_key: str, seen: str) -> None:
    """`seen` is the revision of the order that the form showed, or empty if it showed none."""
    with writing(seat, turn_key, squad.side) as sheet:
        state = storage.read_state(sheet.turn.campaign)
        if refusal := grid.check_order(state, squad.key, order):
            raise refusal.error()
        new = storage.entry_for(squad.key, order, seat)
        old = next((entry for entry in entries_of(sheet) if entry.subject == squad.key), None)
        if old and overwrites_unseen(old, new, seen):
            text = _("%(who)s has just ordered: %(order)s. Save again to replace it with yours.")
            theirs = order_text(storage.order_of(old), Names.within(state))
            raise Refusal(text % {"who": old.author or "—", "order": theirs})
        rewrite(sheet, remove=[old] if old else [], add=[new])
        if seat.audience == MASTERS:
            audit.log(seat, gettext_noop("Gave an order to %(squad)s"), live_reason(), squad=squad)


def give_automated_orders(turn: Turn) -> None:
    """Order the sides that the site plays. An order that a master gave to their squads stands."""
    campaign = turn.campaign
    sides = list(campaign.sides.filter(key__in=automated_sides(campaign)))
    if not sides:
        return
    state = storage.read_state(campaign)
    for side in sides:
        orders = grid.bot_orders(state, side.key, turn.dice)
        entries = (storage.entry_for(unit, order) for unit, order in orders.items())
        fill_in(turn, side, entries, keep_standing=True)
