"""A sheet's lines and armies, in the reader's words."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from campaign.core.refusals import explain
from campaign.map.drawing.svg import handle
from campaign.map.facts import army_names
from campaign.orders import models
from campaign.orders.models import Entry, Trace
from campaign.orders.sheets import traces_of
from campaign.provinces.orders.draft import Draft
from campaign.provinces.orders.storage import Kind, army_of
from campaign.provinces.pacts import gift_text
from campaign.provinces.sight import Troops
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.provinces import OrderKind

ORDER_NAMES = {
    OrderKind.HOLD: pgettext_lazy("order", "Hold"),
    OrderKind.SCOUT: pgettext_lazy("order", "Scout"),
    OrderKind.MARCH: pgettext_lazy("order", "March"),
    OrderKind.ATTACK: pgettext_lazy("order", "Attack"),
}
ORDER_ICONS = {
    OrderKind.HOLD: "shield",
    OrderKind.SCOUT: "eye",
    OrderKind.MARCH: "footprints",
    OrderKind.ATTACK: "swords",
}


@dataclass(frozen=True, kw_only=True)
class Line:
    """A line of the sheet in words. For an order, `about` names the army and `text` does not."""

    icon: str
    text: str
    about: str
    fault: str
    revision: str
    author: str
    saved_at: datetime

    def __str__(self) -> str:
        return f"{self.about}: {self.text}" if self.about else self.text


@dataclass(frozen=True, kw_only=True)
class ArmyRow:
    key: str
    handle: str
    name: str
    at: str
    place: str
    value: int
    troops: tuple[Troops, ...]
    is_hidden: bool
    is_pinned: bool
    is_new: bool
    line: Line | None


def line_of(draft: Draft, entry: Entry) -> Line:
    icon, text, about = _words(draft, entry, draft.names)
    error = draft.faults.get(entry.revision)
    return Line(
        icon=icon,
        text=text,
        about=about,
        fault=explain(error) if error else "",
        revision=entry.revision,
        author=draft.author_of(entry),
        saved_at=entry.saved_at,
    )


def traces(draft: Draft) -> list[tuple[Trace, str]]:
    found = traces_of(draft.sheet)
    if not found:
        return []
    names = army_names(draft.sight.campaign, [army for each in found if (army := army_of(each))])
    worded = ((trace, *_words(draft, trace, names)) for trace in found)
    return [(trace, f"{about}: {text}" if about else text) for trace, _icon, text, about in worded]


def _words(draft: Draft, line: models.Line, names: Mapping[str, str]) -> tuple[str, str, str]:
    """A line's icon and text, and for an order the name of its army."""
    army = names.get(army_of(line) or "", "?")
    if line.kind == Kind.GIFT:
        gift, sight = codec.load(rules.Gift, line.data), draft.sight
        text = gift_text(gift, sight.sides, sight.map_facts.province_names)
        return "flag" if gift.province else "coins", text, ""
    if line.kind == Kind.RECRUIT:
        return "user-plus", _recruiting(draft, codec.load(rules.Recruit, line.data), army), ""
    if line.kind == Kind.REGROUP:
        return "arrow-left-right", _transfer(_regiment(draft, line.subject), army), ""
    if line.kind == Kind.SHIFT:
        return "arrow-left-right", _shifting(draft, codec.load(rules.Shift, line.data), army), ""
    if line.kind == Kind.PURCHASE:
        bought = codec.load(rules.Purchase, line.data)
        return "user-plus", purchase_text(bought, army, draft.sight.place(bought.at)), ""
    if line.kind == Kind.TRANSFER:
        moved = codec.load(rules.Transfer, line.data)
        return "arrow-left-right", transfer_text(moved, {**draft.names, **names}), ""
    order = codec.load(rules.Order, line.data)
    return ORDER_ICONS[order.kind], order_text(draft, order), army


def order_text(draft: Draft, order: rules.Order) -> str:
    text = str(ORDER_NAMES[order.kind])
    if order.target:
        text += f" → {draft.sight.place(order.target)}"
    return f"{text} (×{sum(order.scouts.values())})" if order.scouts else text


def points_text(points: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", points) % {"count": points}


def purchase_text(bought: rules.Purchase, army: str, place: str) -> str:
    words = {"points": points_text(bought.points), "army": army, "province": place}
    return _("Buy %(points)s → %(army)s, %(province)s") % words


def transfer_text(moved: rules.Transfer, names: Mapping[str, str]) -> str:
    return _("Transfer %(points)s: %(giver)s → %(army)s") % {
        "points": points_text(moved.points),
        "giver": names.get(moved.from_army, "?"),
        "army": names.get(moved.army, "?"),
    }


def troops_text(draft: Draft, army: str) -> str:
    if draft.in_points:
        return points_text(draft.plan.armies[army].points)
    troops = draft.sight.troops(draft.plan.armies[army].regiments.items())
    return ", ".join(f"{each.name} ×{each.count}" for each in troops)


def _recruiting(draft: Draft, bought: rules.Recruit, army: str) -> str:
    return _("Recruit %(unit)s ×%(count)s → %(army)s, %(province)s") % {
        "unit": draft.sight.unit(bought.unit),
        "count": bought.count,
        "army": army,
        "province": draft.sight.place(bought.at),
    }


def _regiment(draft: Draft, key: str) -> str:
    armies = draft.before_regrouping.armies.values()
    found = next((army.regiments[key] for army in armies if key in army.regiments), None)
    return f"{_unit(draft, key)} ×{found.count}" if found else _unit(draft, key)


def _unit(draft: Draft, *regiments: str) -> str:
    known = (draft.sight.unit(draft.units[key]) for key in regiments if key in draft.units)
    return next(known, "?")


def _transfer(regiment: str, army: str) -> str:
    return _("Transfer %(regiment)s → %(army)s") % {"regiment": regiment, "army": army}


def _shifting(draft: Draft, shift: rules.Shift, army: str) -> str:
    unit = _unit(draft, shift.regiment, shift.into)
    if shift.army is None:
        return _("Merge two regiments: %(unit)s") % {"unit": unit}
    if shift.count is None:
        return _transfer(unit, army)
    words = {"unit": unit, "count": shift.count, "army": army}
    return _("Split off %(unit)s ×%(count)s → %(army)s") % words


def army_row(draft: Draft, key: str) -> ArmyRow:
    army, entry = draft.plan.armies[key], draft.line(Kind.ORDER, key)
    return ArmyRow(
        key=key,
        handle=handle(key),
        name=draft.names.get(key, "?"),
        at=army.at,
        place=draft.sight.place(army.at),
        value=rules.army_value(draft.sight.world, army),
        troops=draft.sight.troops(army.regiments.items()),
        is_hidden=army.hidden,
        is_pinned=draft.is_open and draft.plan.is_pinned(key),
        is_new=key not in draft.sight.view.armies,
        line=line_of(draft, entry) if entry else None,
    )


def army_rows(draft: Draft, at: str | None = None) -> list[ArmyRow]:
    armies = draft.plan.armies
    keys = (key for key in draft.names if key in armies and at in (None, armies[key].at))
    return [army_row(draft, key) for key in keys]


def other_lines(draft: Draft) -> list[Line]:
    """The lines that no army's row shows: recruits, regrouping, and orders whose army is gone."""
    return [
        line_of(draft, entry)
        for entry in draft.entries
        if entry.kind != Kind.ORDER or entry.subject not in draft.plan.armies
    ]
