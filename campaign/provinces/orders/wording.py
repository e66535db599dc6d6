"""A sheet's lines and armies, in the reader's words."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from campaign.core.refusals import explain
from campaign.map.drawing.svg import handle
from campaign.orders.models import Entry
from campaign.provinces.orders.draft import Draft
from campaign.provinces.orders.storage import Kind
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
    if entry.kind == Kind.RECRUIT:
        icon, text, about = "user-plus", _recruiting(draft, entry), ""
    elif entry.kind == Kind.REGROUP:
        icon, text, about = "arrow-left-right", _regrouping(draft, entry), ""
    else:
        order, about = draft.orders.armies[entry.subject], draft.names.get(entry.subject, "?")
        icon, text = ORDER_ICONS[order.kind], order_text(draft, order)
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


def order_text(draft: Draft, order: rules.Order) -> str:
    text = str(ORDER_NAMES[order.kind])
    if order.target:
        text += f" → {draft.sight.place(order.target)}"
    return f"{text} (×{sum(order.scouts.values())})" if order.scouts else text


def _recruiting(draft: Draft, entry: Entry) -> str:
    bought = codec.load(rules.Recruit, entry.data)
    return _("Recruit %(unit)s ×%(count)s → %(army)s, %(province)s") % {
        "unit": draft.sight.unit(bought.unit),
        "count": bought.count,
        "army": draft.names.get(bought.army, "?"),
        "province": draft.sight.place(bought.at),
    }


def _regrouping(draft: Draft, entry: Entry) -> str:
    armies = draft.before_regrouping.armies.values()
    found = next((a.regiments[entry.subject] for a in armies if entry.subject in a.regiments), None)
    return _("Transfer %(regiment)s → %(army)s") % {
        "regiment": f"{draft.sight.unit(found.unit)} ×{found.count}" if found else "?",
        "army": draft.names.get(entry.data, "?"),
    }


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
    """The lines that no army's row shows: recruits, transfers, and orders whose army is gone."""
    return [
        line_of(draft, entry)
        for entry in draft.entries
        if entry.kind != Kind.ORDER or entry.subject not in draft.plan.armies
    ]
