"""A player's map with a full sheet of orders, and changing one of them."""

from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.figures import Figure, at_most, ms, no_more_queries, under
from benchmarks.positions import DEMO, LARGE, Size
from benchmarks.reader import Reader
from benchmarks.timing import Watch
from benchmarks.war import War, gather_statistics
from campaign.orders.draft import Draft, draft_of
from campaign.orders.models import Entry
from campaign.rules import provinces as rules

VISITS = 101


class Table:
    """A war on its second turn, at which one player sits."""

    def __init__(self, size: Size) -> None:
        self.war = War(size)
        self.war.replay_opening()
        self.war.restore_opening()
        self.war.give_orders(self.war.opening_orders)
        self.reader = Reader(self.war.player.user)
        self.map, self.saving = Watch(f"map-{size.provinces}"), Watch(f"order-{size.provinces}")
        self.longest_reply = 0

    def look(self) -> None:
        self.reader.get(self.war.url("turns:home"), self.map)

    def next_order(self, visit: int) -> tuple[str, dict[str, str]]:
        """The address and fields of a form that replaces one army's order."""
        assert self.war.player.side is not None
        draft = draft_of(self.war.campaign, self.war.player.side)
        army = next(islice(cycle(sorted(draft.sight.view.armies)), visit, None))
        return self.war.url("orders:order", army), order_form(draft, army)

    def save(self, path: str, form: dict[str, str]) -> None:
        reply = self.reader.post(path, form, self.saving)
        self.longest_reply = max(self.longest_reply, len(reply.encode()))


def order_form(draft: Draft, army: str) -> dict[str, str]:
    """A March or an Attack that the army has not been given, or else Hold."""
    given, line = draft.plan.orders.get(army, rules.HOLD), draft.line(Entry.Kind.ORDER, army)
    moves = (o for o in draft.plan.options(army) if o.target and o.kind != rules.OrderKind.SCOUT)
    order = next((f"{o.kind}:{o.target}" for o in moves if o.target != given.target), "hold:")
    return {
        "turn": draft.sheet.turn.key,
        "sheet": draft.sheet.revision,
        "revision": line.revision if line else "",
        "order": order,
    }


def measure() -> Iterator[Figure]:
    small, large, floor = Table(DEMO), Table(LARGE), Watch("floor")
    gather_statistics()
    for visit in range(VISITS):
        for table in (small, large):
            path, form = table.next_order(visit)
            table.look()
            table.save(path, form)
            table.reader.touch_floor(floor, 3)

    pages = [("map page", large.map, small.map, 10), ("order", large.saving, small.saving, 8)]
    for name, watch, on_small, limit in pages:
        measure = "Large map page" if watch is large.map else "Saving an order on it"
        detail = f"{ms(watch.seconds)}; floor {ms(floor.seconds)}"
        yield at_most(measure, watch.seconds / floor.seconds, limit, "floors", detail)
        measure = f"Queries of the {name}: demo-sized, and large"
        yield no_more_queries(measure, on_small.queries, watch.queries)
    yield under("One order's reply, not compressed", large.longest_reply / 1000, 10, "KB")
