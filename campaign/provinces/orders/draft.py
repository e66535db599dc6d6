"""A side's sheet, with what its lines would do in the position that the side knows."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.functional import cached_property

from campaign.core.forms import fingerprint
from campaign.core.models import Campaign, Membership, Side, Turn
from campaign.map.drawing import Arrow, ArrowKind, Livery, Overlay
from campaign.map.facts import army_names
from campaign.map.liveries import livery_of
from campaign.orders.models import Entry, Sheet
from campaign.orders.sheets import entries_of, sheet_of
from campaign.provinces.orders.storage import Kind, army_of, orders_from
from campaign.provinces.overlay import overlay_of
from campaign.provinces.pacts import in_play
from campaign.provinces.sight import Sight, sight_of
from campaign.rules import provinces as rules
from campaign.rules.errors import RuleError


class Draft:
    """A sheet with a fixed list of lines. To try other lines on it, use `with_entries`."""

    def __init__(self, sight: Sight, sheet: Sheet, entries: Iterable[Entry]) -> None:
        self.sight = sight
        self.sheet = sheet
        self.entries = list(entries)
        self.orders = orders_from(self.entries)
        self._by_subject = {(entry.kind, entry.subject): entry for entry in self.entries}
        self._seats: dict[int, Membership] = {}

    @property
    def is_open(self) -> bool:
        """Whether the sheet is still to be played. The deadline is checked only on saving."""
        sheet, is_under_way = self.sheet, self.sight.campaign.is_under_way
        return is_under_way and sheet.turn.phase == Turn.Phase.ORDERS and not sheet.side.is_out

    @property
    def in_points(self) -> bool:
        return self.sight.world.rules.in_points

    @cached_property
    def plan(self) -> rules.Plan:
        """The side's position after its lines. Once they are played, the view shows it already."""
        orders = self.orders if self.is_open else None
        playing = in_play(self.sight.sides) if orders and orders.gifts else ()
        return rules.plan(self.sight.world, self.sight.view, orders, playing)

    @cached_property
    def before_regrouping(self) -> rules.Plan:
        recruits = self.orders.recruits if self.is_open else ()
        return rules.plan(self.sight.world, self.sight.view, rules.Orders(recruits=recruits))

    @cached_property
    def faults(self) -> dict[str, RuleError]:
        """Why the engine would refuse a line, by the line's revision."""
        plan, recruits, shifts = self.plan, self.lines(Kind.RECRUIT), self.lines(Kind.SHIFT)
        purchases, transfers = self.lines(Kind.PURCHASE), self.lines(Kind.TRANSFER)
        refused = [
            *((self.lines(Kind.GIFT)[n], error) for n, error in plan.refused_gifts.items()),
            *((purchases[n], error) for n, error in plan.refused_purchases.items()),
            *((transfers[n], error) for n, error in plan.refused_transfers.items()),
            *((recruits[n], error) for n, error in plan.refused_recruits.items()),
            *((shifts[n], error) for n, error in plan.refused_shifts.items()),
            *((self._by_subject[Kind.REGROUP, k], e) for k, e in plan.refused_regroupings.items()),
            *((self._by_subject[Kind.ORDER, k], e) for k, e in plan.refused_orders.items()),
        ]
        return {entry.revision: error for entry, error in refused}

    @cached_property
    def armies_named(self) -> set[str]:
        return {army for entry in self.entries if (army := army_of(entry))}

    @cached_property
    def units(self) -> dict[str, str]:
        """The unit type of each regiment in the view or on the sheet, merged away or not."""
        armies = self.sight.view.armies.values()
        units = {key: each.unit for army in armies for key, each in army.regiments.items()}
        units |= {recruit.regiment: recruit.unit for recruit in self.orders.recruits}
        for shift in self.orders.shifts:
            if unit := units.get(shift.regiment):
                units.setdefault(shift.into, unit)
        for shift in reversed(self.orders.shifts):
            if unit := units.get(shift.into):
                units.setdefault(shift.regiment, unit)
        return units

    @cached_property
    def names(self) -> dict[str, str]:
        """The names of the armies in the view and on the sheet, the oldest army first."""
        return army_names(self.sight.campaign, self.armies_named | self.sight.view.armies.keys())

    @cached_property
    def authors(self) -> dict[int | None, str]:
        """The names of those who wrote the lines or pressed Ready, by the id of their seat."""
        ids = {self.sheet.ready_by_id, *(entry.author_id for entry in self.entries)}
        unknown = {pk for pk in ids if pk} - self._seats.keys()
        seats = self._seats | (Membership.objects.for_naming().in_bulk(unknown) if unknown else {})
        return {pk: str(seat) for pk, seat in seats.items()}

    def know_authors(self, seats: Iterable[Membership]) -> None:
        """Seats that have been read already, which `authors` then need not ask for."""
        self._seats = {seat.pk: seat for seat in seats}

    def author_of(self, entry: Entry) -> str:
        """The author's name. A line that has just been written holds him, which saves a query."""
        if Entry.author.is_cached(entry):
            return str(entry.author or "")
        return self.authors.get(entry.author_id, "")

    def troops_seen(self, key: str) -> str:
        """A fingerprint of where an army stands and what it holds, for a form that shows it."""
        army = self.plan.armies[key]
        return fingerprint(army.at, army.points, sorted(army.regiments.items()))

    def lines(self, kind: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    def line(self, kind: Kind, subject: str) -> Entry | None:
        return self._by_subject.get((kind, subject))

    def with_entries(self, entries: Iterable[Entry]) -> "Draft":
        return Draft(self.sight, self.sheet, entries)

    def overlay(self) -> Overlay:
        if self.is_open:
            return self._with_orders(self.sight.liveries)
        return overlay_of(self.sight.world, self.sight.view, self.sight.liveries, self.names)

    def own_overlay(self) -> Overlay:
        """An overlay that is enough for the sheet's arrows, and needs no query for other sides."""
        return self._with_orders({self.sheet.side.key: livery_of(self.sheet.side)})

    def _with_orders(self, liveries: dict[str, Livery]) -> Overlay:
        arrows = [self._arrow(army, order) for army, order in self.plan.orders.items()]
        overlay = self.sight.overlay_with(self.plan.armies, self.names, liveries)
        return replace(overlay, arrows=arrows)

    def _arrow(self, key: str, order: rules.Order) -> Arrow:
        army = self.plan.armies[key]
        path = (army.at, order.target or army.at)
        return Arrow(kind=ArrowKind(order.kind), path=path, side=army.side, army=key)


def draft_of(campaign: Campaign, side: Side) -> Draft:
    sight = sight_of(campaign, side.key)
    turn = campaign.turn
    assert turn is not None
    sheet = sheet_of(turn, side)
    return Draft(sight, sheet, entries_of(sheet))
