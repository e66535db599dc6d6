"""The lines of a war's sheets as the rules' values, and back."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from campaign.core.fields import new_key
from campaign.core.models import Turn
from campaign.orders.models import Entry
from campaign.orders.sheets import entries_by_side
from campaign.rules import codec
from campaign.rules.provinces import Order, Orders, Recruit


class Kind(StrEnum):
    ORDER = "order"  # its subject is an army, and it holds an Order
    RECRUIT = "recruit"  # its subject is a key of its own, and it holds a Recruit
    REGROUP = "regroup"  # its subject is a regiment, and it holds the key of the new army


def orders_from(entries: Iterable[Entry]) -> Orders:
    lines = list(entries)
    return Orders(
        recruits=tuple(codec.load(Recruit, e.data) for e in lines if e.kind == Kind.RECRUIT),
        regroup={e.subject: e.data for e in lines if e.kind == Kind.REGROUP},
        armies={e.subject: codec.load(Order, e.data) for e in lines if e.kind == Kind.ORDER},
    )


def entries_from(orders: Orders) -> Iterator[Entry]:
    for recruit in orders.recruits:
        yield Entry(kind=Kind.RECRUIT, subject=new_key(), data=codec.dump(recruit))
    for regiment, army in orders.regroup.items():
        yield Entry(kind=Kind.REGROUP, subject=regiment, data=army)
    for army, order in orders.armies.items():
        yield Entry(kind=Kind.ORDER, subject=army, data=codec.dump(order))


def orders_of(turn: Turn) -> dict[str, Orders]:
    return {side: orders_from(entries) for side, entries in entries_by_side(turn).items()}
