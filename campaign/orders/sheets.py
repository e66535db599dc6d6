"""Sheets as the rules' values, and back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import F

from campaign.core.fields import new_key
from campaign.core.models import Turn
from campaign.orders.models import Entry, Sheet
from campaign.rules import codec
from campaign.rules.provinces import Order, Orders, Recruit

Kind = Entry.Kind


def orders_from(entries: Iterable[Entry]) -> Orders:
    lines = list(entries)
    return Orders(
        recruits=tuple(codec.load(Recruit, e.data) for e in lines if e.kind == Kind.RECRUIT),
        regroup={e.subject: e.data for e in lines if e.kind == Kind.REGROUP},
        armies={e.subject: codec.load(Order, e.data) for e in lines if e.kind == Kind.ORDER},
    )


def entries_from(sheet: Sheet, orders: Orders) -> Iterator[Entry]:
    for recruit in orders.recruits:
        yield Entry(sheet=sheet, kind=Kind.RECRUIT, subject=new_key(), data=codec.dump(recruit))
    for regiment, army in orders.regroup.items():
        yield Entry(sheet=sheet, kind=Kind.REGROUP, subject=regiment, data=army)
    for army, order in orders.armies.items():
        yield Entry(sheet=sheet, kind=Kind.ORDER, subject=army, data=codec.dump(order))


def orders_of(turn: Turn) -> dict[str, Orders]:
    by_side = defaultdict(list)
    for entry in Entry.objects.filter(sheet__turn=turn).annotate(side=F("sheet__side__key")):
        by_side[entry.side].append(entry)
    return {side: orders_from(entries) for side, entries in by_side.items()}


def ready_sides(turn: Turn) -> set[str]:
    return set(turn.sheets.filter(is_ready=True).values_list("side__key", flat=True))


def silent_sides(turn: Turn) -> set[str]:
    heard = turn.sheets.exclude(is_ready=False, entries=None).values("side")
    sides = turn.campaign.sides.filter(is_out=False).exclude(pk__in=heard)
    return set(sides.values_list("key", flat=True))
