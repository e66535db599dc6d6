"""The lines of a war's sheets as the rules' values, and back."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from campaign.core.fields import new_key
from campaign.core.models import Turn
from campaign.orders.models import Entry, Line
from campaign.orders.sheets import entries_by_side
from campaign.rules import codec
from campaign.rules.provinces import Gift, Order, Orders, Purchase, Recruit, Shift, Transfer


class Kind(StrEnum):
    ORDER = "order"  # its subject is an army, and it holds an Order
    RECRUIT = "recruit"  # its subject is a key of its own, and it holds a Recruit
    REGROUP = "regroup"  # its subject is a regiment, and it holds the key of the new army
    SHIFT = "shift"  # its subject is a key of its own, and it holds a Shift
    GIFT = "gift"  # its subject is a key of its own, and it holds a Gift
    PURCHASE = "purchase"  # likewise, and it holds a Purchase
    TRANSFER = "transfer"  # likewise, and it holds a Transfer


def orders_from(entries: Iterable[Entry]) -> Orders:
    lines = list(entries)
    return Orders(
        recruits=tuple(codec.load(Recruit, e.data) for e in lines if e.kind == Kind.RECRUIT),
        regroup={e.subject: e.data for e in lines if e.kind == Kind.REGROUP},
        shifts=tuple(codec.load(Shift, e.data) for e in lines if e.kind == Kind.SHIFT),
        purchases=tuple(codec.load(Purchase, e.data) for e in lines if e.kind == Kind.PURCHASE),
        transfers=tuple(codec.load(Transfer, e.data) for e in lines if e.kind == Kind.TRANSFER),
        armies={e.subject: codec.load(Order, e.data) for e in lines if e.kind == Kind.ORDER},
        gifts=tuple(codec.load(Gift, e.data) for e in lines if e.kind == Kind.GIFT),
    )


def entries_from(orders: Orders) -> Iterator[Entry]:
    for gift in orders.gifts:
        yield Entry(kind=Kind.GIFT, subject=gift.key, data=codec.dump(gift))
    for recruit in orders.recruits:
        yield Entry(kind=Kind.RECRUIT, subject=new_key(), data=codec.dump(recruit))
    for regiment, army in orders.regroup.items():
        yield Entry(kind=Kind.REGROUP, subject=regiment, data=army)
    for shift in orders.shifts:
        yield Entry(kind=Kind.SHIFT, subject=new_key(), data=codec.dump(shift))
    for purchase in orders.purchases:
        yield Entry(kind=Kind.PURCHASE, subject=new_key(), data=codec.dump(purchase))
    for transfer in orders.transfers:
        yield Entry(kind=Kind.TRANSFER, subject=new_key(), data=codec.dump(transfer))
    for army, order in orders.armies.items():
        yield Entry(kind=Kind.ORDER, subject=army, data=codec.dump(order))


def army_of(line: Line) -> str | None:
    """The army that a line orders or adds to. A merge names none."""
    if line.kind == Kind.ORDER:
        return line.subject
    army: str | None = line.data if line.kind == Kind.REGROUP else line.data.get("army")
    return army


def orders_of(turn: Turn) -> dict[str, Orders]:
    return {side: orders_from(entries) for side, entries in entries_by_side(turn).items()}
