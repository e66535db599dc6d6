"""The board as one seat plays on it: with its own orders, and the chosen unit's sheet."""

from typing import Any

from campaign.core.forms import fingerprint
from campaign.core.models import MASTERS, Membership, Turn
from campaign.core.refusals import explain
from campaign.grid.drawing import Marks
from campaign.grid.forms.order import OrderForm
from campaign.grid.position import board_context, position_of, squad_entry
from campaign.grid.storage import leaders_of, order_of
from campaign.grid.wording.names import Names, order_text
from campaign.orders.actions import may_order
from campaign.orders.models import Entry
from campaign.orders.readiness import Team, team_of
from campaign.orders.sheets import sheet_of, traces_of
from campaign.rules.grid import Order, State, flaw_in


def known_orders(seat: Membership) -> dict[str, Entry]:
    """This turn's lines that the seat may read, by squad."""
    turn = seat.campaign.turn
    if turn is None or turn.phase != Turn.Phase.ORDERS:
        return {}
    entries = Entry.objects.filter(sheet__turn=turn).select_related("author__user")
    if seat.audience != MASTERS:
        entries = entries.filter(sheet__side=seat.side_id or 0)
    return {entry.subject: entry for entry in entries}


def version_of(seat: Membership) -> str:
    """A version of what this seat may see. It does not change when an enemy gives an order."""
    revisions = [row.revision for row in known_orders(seat).values()]
    return fingerprint(seat.campaign.revision, revisions)


def takes_orders(seat: Membership) -> bool:
    turn = seat.campaign.turn
    return seat.campaign.is_under_way and turn is not None and turn.phase == Turn.Phase.ORDERS


def table_context(seat: Membership, chosen: str | None) -> dict[str, Any]:
    campaign, turn = seat.campaign, seat.campaign.turn
    assert turn is not None
    # First, so that whatever changes while the page is built makes it ask again.
    version = version_of(seat)
    position, rows = position_of(turn, seat.audience), known_orders(seat)
    state, names = position.state, Names.within(position.state)
    orders = {key: order_of(row) for key, row in rows.items() if key in state.squads}
    flaws = {key: _flaw(state, key, order) for key, order in orders.items()}
    unit = state.squads[chosen].unit if chosen and chosen in state.squads else None
    sheet = sheet_context(seat, state, unit) if unit else {}
    arrows = [
        (state.squads[key].side, (state.squads[key].at, *order.cells))
        for key, order in orders.items()
        if order.cells and not flaws[key]
    ]
    targets = sheet["form"].targets() if sheet.get("form") else ()
    context = board_context(position, Marks(unit, targets, arrows))
    for entry in context["units"]:
        squad = entry["squad"]
        entry["is_mine"] = takes_orders(seat) and may_order(seat, squad.side)
        if squad.id in orders:
            entry |= {"order": order_text(orders[squad.id], names), "by": rows[squad.id].author}
            entry["flaw"] = flaws[squad.id]
    mine = [entry for entry in context["units"] if entry["is_mine"] and not entry["is_fighting"]]
    order_sheet = sheet_of(turn, seat.side) if seat.side else None
    team = team_of(campaign, order_sheet) if order_sheet else Team()
    theirs = team.led_by_others(seat)
    mine = [entry for entry in mine if entry["squad"].id not in theirs]
    idle = [entry for entry in mine if "order" not in entry or entry["flaw"]]
    own = [entry for entry in context["units"] if entry["squad"].side == seat.audience]
    first = next(iter(idle or own or context["units"]), None)
    return context | {
        "centre": unit or (first["squad"].id if first else ""),
        "team": team,
        "has_pressed": team.has_ready_of(seat),
        "campaign": campaign,
        "turn": turn,
        "seat": seat,
        "version": version,
        "sheet": sheet,
        "takes_orders": takes_orders(seat),
        "idle": ", ".join(entry["name"] for entry in idle),
        "order_sheet": order_sheet,
        "traces": [
            (trace, f"{names.squad(trace.subject)}: {order_text(order_of(trace), names)}")
            for trace in (traces_of(order_sheet) if order_sheet and takes_orders(seat) else ())
            if trace.subject in state.squads
        ],
    }


def sheet_context(seat: Membership, state: State, unit: str, **posted: Any) -> dict[str, Any]:
    campaign, commander = seat.campaign, state.squads[unit]
    rows = {row.key: row for row in campaign.squads.filter(key__in=state.members(unit))}
    leaders, standing = leaders_of(campaign), known_orders(seat).get(unit)
    order = order_of(standing) if standing else Order()
    is_open = takes_orders(seat) and may_order(seat, commander.side) and not state.battle_of(unit)
    return {
        **squad_entry(state, commander),
        "row": rows[unit],
        "is_fighting": state.battle_of(unit) is not None,
        "members": [
            squad_entry(state, state.squads[key]) | {"row": rows[key], "leaders": leaders[key]}
            for key in sorted(rows, key=lambda key: key != unit)
        ],
        "has_virtual": any(state.squads[key].virtual for key in rows),
        "form": OrderForm(state, unit, order, **posted) if is_open else None,
        "standing": standing,
        "order": order_text(order, Names.within(state)) if standing else "",
        "flaw": _flaw(state, unit, order) if standing else "",
        # One tap must not wipe out what somebody else has ordered.
        "saves_at_once": seat.is_master and (not standing or standing.author_id == seat.pk),
    }


def _flaw(state: State, unit: str, order: Order) -> str:
    flaw = flaw_in(state, unit, order)
    return explain(flaw) if flaw else ""
