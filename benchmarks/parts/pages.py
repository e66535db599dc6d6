"""A player's map with a full sheet of orders, and changing one of them."""

from collections.abc import Iterator
from itertools import cycle, islice

from django.core.cache import caches

from benchmarks.figures import Figure, at_most, ms, no_more_queries, under
from benchmarks.positions import DEMO, LARGE, Size
from benchmarks.reader import Reader
from benchmarks.timing import Watch
from benchmarks.war import War, gather_statistics
from campaign.map.drawing import banners
from campaign.provinces.orders.draft import Draft, draft_of
from campaign.provinces.orders.storage import Kind
from campaign.rules import provinces as rules

VISITS = 101
FIRST_LOOKS = 11


class Table:
    """A war on its second turn, at which one player sits."""

    def __init__(self, size: Size) -> None:
        self.war = War(size)
        self.war.replay_opening()
        self.war.set_up_opening()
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
        return self.war.url("provinces:order", army), order_form(draft, army)

    def save(self, path: str, form: dict[str, str]) -> None:
        reply = self.reader.post(path, form, self.saving)
        self.longest_reply = max(self.longest_reply, len(reply.encode()))


def order_form(draft: Draft, army: str) -> dict[str, str]:
    """A March or an Attack that the army has not been given, or else Hold."""
    given, line = draft.plan.orders.get(army, rules.HOLD), draft.line(Kind.ORDER, army)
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
    others = _other_maps(large.war)
    gather_statistics()
    for visit in range(VISITS):
        for table in (small, large):
            path, form = table.next_order(visit)
            table.look()
            table.save(path, form)
            table.reader.touch_floor(floor, 3)
        for reader, path, watch in others:
            reader.get(path, watch)

    def in_floors(measure: str, watch: Watch, limit: int | None, floor: Watch = floor) -> Figure:
        detail = f"{ms(watch.seconds)}; floor {ms(floor.seconds)}"
        return at_most(measure, watch.seconds / floor.seconds, limit, "floors", detail)

    yield in_floors("Large map page", large.map, 20)
    for _reader, _path, watch in others:
        yield in_floors(f"Large map page: {watch.name}", watch, 20)
    cold, board = _first_looks(large)
    first_look, its_floor = _new_turns(large)
    yield in_floors("Large map page: the first look at a turn", first_look, 30, its_floor)
    yield in_floors("Large map page: full sheet, nothing kept", cold, None)
    yield in_floors("Large map's board, once for a browser", board, None)
    yield in_floors("Saving an order on it", large.saving, 12)
    for name, on_small, on_large in [
        ("map page", small.map, large.map),
        ("order", small.saving, large.saving),
    ]:
        measure = f"Queries of the {name}: demo-sized, and large"
        yield no_more_queries(measure, on_small.queries, on_large.queries)
    yield under("One order's reply, not compressed", large.longest_reply / 1000, 10, "KB")


def _other_maps(taking_orders: War) -> list[tuple[Reader, str, Watch]]:
    fighting = War(LARGE)
    fighting.give_orders(fighting.opening_orders)
    fighting.move()
    drawn = fighting.campaign.seats.filter(side__isnull=False, parties__is_unaware=False)[0]
    readers = {
        "in the battle phase": (drawn, fighting),
        "a master's": (taking_orders.master, taking_orders),
        "a master's, in the battle phase": (fighting.master, fighting),
    }
    return [
        (Reader(seat.user), war.url("turns:home"), Watch(name))
        for name, (seat, war) in readers.items()
    ]


def _first_looks(table: Table) -> tuple[Watch, Watch]:
    """Time the map page with empty caches, and the board's file."""
    page, board = Watch("map-cold"), Watch("board")
    for _visit in range(FIRST_LOOKS):
        caches["template_fragments"].clear()
        banners.forget()
        table.reader.get(table.war.url("turns:home"), page)
        table.reader.get(table.war.url("map:board"), board)
    return page, board


def _new_turns(table: Table) -> tuple[Watch, Watch]:
    """Time the player's first look at each of several turns that bots play, and a floor with it."""
    war, page, floor = table.war, Watch("map-new-turn"), Watch("floor-new-turn")
    for _turn in range(FIRST_LOOKS):
        war.give_orders(war.bots_orders())
        war.move()
        war.close()
        table.reader.get(war.url("turns:home"), page)
        table.reader.touch_floor(floor, 3)
    return page, floor
