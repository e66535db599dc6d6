"""Recruiting, regrouping and refused orders."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext

from campaign.provinces.wording.names import Names
from campaign.provinces.wording.telling import Told, tells, tells_all
from campaign.rules.provinces import events


@tells_all(events.Recruited)
def recruited(names: Names, purchases: Sequence[events.Recruited]) -> Told:
    count, paid = sum(each.recruit.count for each in purchases), sum(p.paid for p in purchases)
    text = ngettext(
        "%(count)s figure was recruited for %(coins)s.",
        "%(count)s figures were recruited for %(coins)s.",
        count,
    )
    details = [
        _("%(troops)s for %(coins)s, joining %(army)s in %(province)s")
        % {
            "troops": names.troops(each.recruit.unit, each.recruit.count),
            "coins": coins(each.paid),
            "army": names.army(each.recruit.army),
            "province": names.province(each.recruit.at),
        }
        for each in purchases
    ]
    return Told("user-plus", text % {"count": count, "coins": coins(paid)}, details)


def coins(count: int) -> str:
    """A sum of coins paid or received, which Russian puts in the accusative."""
    return npgettext("paid or received", "%(count)s coin", "%(count)s coins", count) % {
        "count": count
    }


@tells_all(events.RecruitRefused)
def recruits_refused(names: Names, refusals: Sequence[events.RecruitRefused]) -> Told:
    count = len(refusals)
    text = ngettext("%(count)s purchase fell through.", "%(count)s purchases fell through.", count)
    details = [
        f"{names.troops(each.recruit.unit, each.recruit.count)} "
        f"({names.province(each.recruit.at)}). {names.reason(each.reason)}"
        for each in refusals
    ]
    return Told("ban", text % {"count": count}, details)


@tells_all(events.Regrouped)
def regrouped(names: Names, moves: Sequence[events.Regrouped]) -> Told:
    text = ngettext(
        "%(count)s regiment joined another army.",
        "%(count)s regiments joined other armies.",
        len(moves),
    )
    details = [
        f"{names.troops(each.unit, each.count)}: {names.army(each.from_army)} → "
        f"{names.army(each.army)} ({names.province(each.province)})"
        for each in moves
    ]
    return Told("arrow-left-right", text % {"count": len(moves)}, details)


@tells_all(events.RegroupRefused)
def regrouping_refused(names: Names, refusals: Sequence[events.RegroupRefused]) -> Told:
    text = ngettext(
        "%(count)s regiment could not change armies.",
        "%(count)s regiments could not change armies.",
        len(refusals),
    )
    details = [f"{names.army(each.army)}. {names.reason(each.reason)}" for each in refusals]
    return Told("ban", text % {"count": len(refusals)}, details)


@tells_all(events.Shifted)
def shifted(names: Names, shifts: Sequence[events.Shifted]) -> Told:
    texts = {
        "split": _("%(troops)s of %(from_army)s formed a regiment in %(army)s (%(province)s)"),
        "merged": _("%(troops)s of %(from_army)s joined a regiment in %(army)s (%(province)s)"),
    }
    details = [
        texts[each.outcome]
        % {
            "troops": names.troops(each.unit, each.count),
            "from_army": names.army(each.from_army),
            "army": names.army(each.army),
            "province": names.province(each.province),
        }
        for each in shifts
    ]
    text = _("Regiments split or merged: %(count)s.") % {"count": len(shifts)}
    return Told("arrow-left-right", text, details)


@tells_all(events.ShiftRefused)
def shifts_refused(names: Names, refusals: Sequence[events.ShiftRefused]) -> Told:
    text = _("Regiments that could not be split or merged: %(count)s.") % {"count": len(refusals)}
    return Told("ban", text, [names.reason(each.reason) for each in refusals])


@tells(events.OrderRefused)
def order_refused(names: Names, event: events.OrderRefused) -> Told:
    text = _("%(army)s could not carry out its order, and held.") % {"army": names.army(event.army)}
    return Told("ban", text, [names.reason(event.reason)])
