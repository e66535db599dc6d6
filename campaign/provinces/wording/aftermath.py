"""What became of those who fought. A force's regiments share one line for each fate."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.provinces.wording.names import Names
from campaign.provinces.wording.telling import Told, rolled_for, tells, tells_all
from campaign.rules.provinces import events

Fates = Sequence[events.Fell | events.Withdrew | events.Destroyed | events.Deserted]


def _total(fates: Fates) -> int:
    return sum(each.figures.count for each in fates)


def _told(names: Names, icon: str, text: str, fates: Fates, **words: str) -> Told:
    place = names.province(fates[0].province)
    text %= {"count": _total(fates), "province": place, **words}
    return Told(icon, text, names.roll_call(each.figures for each in fates))


@tells_all(events.Fell, events.WoundedRecovered, per=lambda event: event.province)
def fell(names: Names, group: Sequence[events.Fell | events.WoundedRecovered]) -> Told:
    fallen = [each for each in group if isinstance(each, events.Fell)]
    tended = [each for each in group if isinstance(each, events.WoundedRecovered)]
    if names.in_points:
        text = ngettext(
            "%(count)s point was lost in %(province)s.",
            "%(count)s points were lost in %(province)s.",
            _total(fallen),
        )
        return _told(names, "skull", text, fallen)
    count, recovered = _total(fallen), sum(each.figures.count for each in tended)
    text = ngettext(
        "%(count)s figure fell in %(province)s.", "%(count)s figures fell in %(province)s.", count
    ) % {"count": count, "province": names.province(group[0].province)}
    if recovered:
        good_news = ngettext(
            "%(count)s was only wounded, and is back.",
            "%(count)s were only wounded, and are back.",
            recovered,
        )
        text = f"{text} {good_news % {'count': recovered}}"
    details = names.roll_call(each.figures for each in fallen)
    details += [_recovery(names, each) for each in tended if each.by_master or each.rolls]
    rolls = [
        roll
        for each in tended
        for roll in rolled_for(
            _("Recovery (%(unit)s)") % {"unit": names.regiment(each.figures)}, each
        )
    ]
    icon = "heart-pulse" if recovered else "skull"
    return Told(icon, text, details, rolls, rule="P36" if tended else "")


def _recovery(names: Names, event: events.WoundedRecovered) -> str:
    if event.by_master:
        text = _("%(unit)s: %(count)s of %(fallen)s recovered, by a master's word")
    else:
        text = _("%(unit)s: %(count)s of %(fallen)s recovered")
    figures = event.figures
    return text % {"unit": names.regiment(figures), "count": figures.count, "fallen": event.fallen}


@tells_all(events.Withdrew, per=lambda event: event.province)
def withdrew(names: Names, fates: Sequence[events.Withdrew]) -> Told:
    text = ngettext(
        "%(count)s figure withdrew from %(province)s to %(refuge)s.",
        "%(count)s figures withdrew from %(province)s to %(refuge)s.",
        _total(fates),
    )
    return _told(names, "undo-2", text, fates, refuge=names.province(fates[0].refuge))


@tells(events.Retreated)
def retreated(names: Names, event: events.Retreated) -> Told:
    words = {"province": names.province(event.province), "refuge": names.province(event.refuge)}
    return Told("undo-2", _("The force retreated from %(province)s to %(refuge)s.") % words)


@tells_all(events.Destroyed, per=lambda event: (event.province, event.why))
def destroyed(names: Names, fates: Sequence[events.Destroyed]) -> Told:
    if names.in_points:
        text = ngettext(
            "%(count)s point had nowhere to retreat to from %(province)s, and was lost.",
            "%(count)s points had nowhere to retreat to from %(province)s, and were lost.",
            _total(fates),
        )
        return _told(names, "skull", text, fates)
    text = ngettext(
        "%(count)s figure perished in %(province)s, %(how)s.",
        "%(count)s figures perished in %(province)s, %(how)s.",
        _total(fates),
    )
    how = {
        "rout": _("swept away in the rout"),
        "melee": _("caught in melee"),
        "reserve": _("cut off in the reserve"),
        "no_refuge": _("with nowhere to retreat to"),
    }
    return _told(names, "skull", text, fates, how=how[fates[0].why])


@tells_all(events.Deserted, per=lambda event: event.province)
def deserted(names: Names, fates: Sequence[events.Deserted]) -> Told:
    if fates[0].came_back:
        text = ngettext(
            "%(count)s deserter came back in %(province)s.",
            "%(count)s deserters came back in %(province)s.",
            _total(fates),
        )
    else:
        text = ngettext(
            "%(count)s figure deserted for good in %(province)s.",
            "%(count)s figures deserted for good in %(province)s.",
            _total(fates),
        )
    return _told(names, "log-in" if fates[0].came_back else "log-out", text, fates)


@tells(events.ArmySplit)
def split(names: Names, event: events.ArmySplit) -> Told:
    words = {
        "army": names.army(event.army),
        "new": names.army(event.new_army),
        "province": names.province(event.province),
    }
    return Told("route", _("Troops parted from %(army)s formed %(new)s in %(province)s.") % words)
