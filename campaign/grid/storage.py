"""The grid's rows as the engine's position and orders, and back."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from campaign.core.models import Campaign, Membership, Side, Turn
from campaign.core.rulesets import Command
from campaign.core.sides import sides_of
from campaign.grid.models import Board, Card, Fort, Soldier, Squad
from campaign.orders.models import Entry, Line
from campaign.rules import codec, grid

KEY = "grid"
# The one kind of line on the grid's sheets. Its subject is a squad.
ORDER = "order"

_SQUAD_FIELDS = ["name", "side", "x", "y", "rank", "morale", "standard", "virtual", "wins"]
_SQUAD_FIELDS += ["army", "favoured", "is_gone", "officer_name", "bearer_name"]


def rules_of(campaign: Campaign) -> grid.Rules:
    return codec.load(grid.Rules, campaign.rules)


def read_state(campaign: Campaign) -> grid.State:
    board = Board.objects.filter(campaign=campaign).first() or Board()
    squads = campaign.squads.filter(is_gone=False).select_related("side")
    ground = {name: getattr(board, name) for name in ("width", "height", "blocked", "terrain")}
    return grid.State(
        board=codec.load(grid.Board, ground),
        sides={s.key: grid.Side(s.name, s.colour, s.emblem) for s in campaign.sides.all()},
        squads={row.key: squad_of(row) for row in squads.prefetch_related("soldiers")},
        forts={
            row.key: grid.Fort(
                (row.x, row.y), row.owner.key if row.owner else None, row.sieges, row.name
            )
            for row in campaign.grid_forts.select_related("owner")
        },
        rules=rules_of(campaign),
        turn=board.turn,
        battles=tuple(codec.load(grid.Battle, battle) for battle in board.battles),
    )


def squad_of(row: Squad) -> grid.Squad:
    return grid.Squad(
        id=row.key,
        side=row.side.key,
        at=(row.x, row.y),
        rank=grid.Rank(row.rank) if row.rank else None,
        morale=row.morale,
        standard=row.standard,
        soldiers=tuple(grid.Soldier(one.hits, one.name) for one in row.soldiers.all()),
        virtual=row.virtual,
        army=row.army or None,
        wins=row.wins,
        favoured=row.favoured,
        name=row.name,
        officer_name=row.officer_name,
        bearer_name=row.bearer_name,
    )


def write_state(campaign: Campaign, state: grid.State) -> None:
    """Store everything but the sides and the house rules, which play never changes."""
    sides = sides_of(campaign)
    battles = [codec.dump(battle) for battle in state.battles]
    board = codec.dump(state.board) | {"turn": state.turn, "battles": battles}
    Board.objects.update_or_create(campaign=campaign, defaults=board)
    _write_forts(campaign, state, sides)
    _write_squads(campaign, state, sides)
    _write_soldiers(campaign, state)


def _write_forts(campaign: Campaign, state: grid.State, sides: Mapping[str, Side]) -> None:
    campaign.grid_forts.exclude(key__in=state.forts).delete()
    rows = (
        Fort(
            campaign=campaign,
            key=key,
            name=fort.name,
            x=fort.at[0],
            y=fort.at[1],
            owner=sides.get(fort.owner or ""),
            sieges=dict(fort.sieges),
        )
        for key, fort in state.forts.items()
    )
    Fort.objects.bulk_create(rows, **_upsert(["name", "x", "y", "owner", "sieges"]))


def _write_squads(campaign: Campaign, state: grid.State, sides: Mapping[str, Side]) -> None:
    campaign.squads.exclude(key__in=state.squads).update(is_gone=True)
    rows = (
        Squad(
            campaign=campaign,
            key=key,
            name=squad.name,
            side=sides[squad.side],
            x=squad.at[0],
            y=squad.at[1],
            rank=squad.rank or "",
            morale=squad.morale,
            standard=squad.standard,
            virtual=squad.virtual,
            wins=squad.wins,
            army=squad.army or "",
            favoured=squad.favoured,
            officer_name=squad.officer_name,
            bearer_name=squad.bearer_name,
        )
        for key, squad in state.squads.items()
    )
    Squad.objects.bulk_create(rows, **_upsert(_SQUAD_FIELDS))


def _write_soldiers(campaign: Campaign, state: grid.State) -> None:
    rows = campaign.squads.filter(is_gone=False).select_related("side").prefetch_related("soldiers")
    changed = [row for row in rows if squad_of(row).soldiers != state.squads[row.key].soldiers]
    Soldier.objects.filter(squad__in=changed).delete()
    Soldier.objects.bulk_create(
        Soldier(squad=row, name=soldier.name, hits=soldier.hits)
        for row in changed
        for soldier in state.squads[row.key].soldiers
    )


def _upsert(fields: list[str]) -> dict[str, Any]:
    return {"update_conflicts": True, "unique_fields": ["campaign", "key"], "update_fields": fields}


def entry_for(unit: str, order: grid.Order, author: Membership | None = None) -> Entry:
    return Entry(kind=ORDER, subject=unit, data=codec.dump(order), author=author)


def order_of(line: Line) -> grid.Order:
    return codec.load(grid.Order, line.data)


def orders_of(turn: Turn) -> dict[str, grid.Order]:
    """The orders of the squads that are still on the board."""
    on_board = turn.campaign.squads.filter(is_gone=False).values("key")
    entries = Entry.objects.filter(sheet__turn=turn, subject__in=on_board)
    return {entry.subject: order_of(entry) for entry in entries}


def leaders_of(campaign: Campaign) -> dict[str, list[Membership]]:
    """For each squad, its player and the holder of its card, while they sit with its side."""
    seats = {seat.pk: seat for seat in campaign.seats.active()}
    cards = dict(Card.objects.filter(squad__campaign=campaign).values_list("squad", "seat"))
    leaders: dict[str, list[Membership]] = defaultdict(list)
    for pk, key, side, player in campaign.squads.values_list("pk", "key", "side", "player"):
        for seat_id in dict.fromkeys([player, cards.get(pk)]):
            if seat_id in seats and seats[seat_id].side_id == side:
                leaders[key].append(seats[seat_id])
    return leaders


def read_commands(sides: Collection[Side]) -> list[Command]:
    rows = Squad.objects.filter(side__in=sides, is_gone=False)
    return [
        Command(key=key, name=name or key, side_id=side, commander=player, leaders=(player, card))
        for key, name, side, player, card in rows.values_list(
            "key", "name", "side", "player", "card__seat"
        )
    ]
