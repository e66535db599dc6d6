"""Scouts: what they saw, who saw them, and their return."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.provinces.wording.names import Names
from campaign.provinces.wording.telling import Told, rolled_for, tells, tells_all
from campaign.rules.provinces import events


@tells(events.Scouted)
def scouted(names: Names, event: events.Scouted) -> Told:
    return _report(names, event, _("Sent by %(army)s") % {"army": names.army(event.army)})


@tells(events.ReportShared)
def shared(names: Names, event: events.ReportShared) -> Told:
    source = _("Shared by an ally: %(side)s") % {"side": names.party(event.party)}
    return _report(names, event, source)


def _report(names: Names, event: events.Scouted | events.ReportShared, source: str) -> Told:
    report, words = event.report, {"province": names.province(event.province)}
    details = [source]
    if report is None:
        return Told("binoculars", _("Scouts brought no news from %(province)s.") % words, details)
    if report.headcount is None:
        text = _("Scouts saw troops of %(parties)s in %(province)s, but could not count them.")
    elif names.in_points:
        text = ngettext(
            "Scouts counted %(count)s point of %(parties)s in %(province)s.",
            "Scouts counted %(count)s points of %(parties)s in %(province)s.",
            report.headcount,
        )
    else:
        text = ngettext(
            "Scouts counted %(count)s figure of %(parties)s in %(province)s.",
            "Scouts counted %(count)s figures of %(parties)s in %(province)s.",
            report.headcount,
        )
    words |= {"parties": names.parties(report.parties), "count": str(report.headcount)}
    details += [names.troops(unit, count) for unit, count in (report.units or {}).items()]
    rolls = list(zip((_("Stealth roll"), _("Scouting roll")), event.rolls, strict=False))
    return Told("binoculars", text % words, details, rolls)


@tells(events.StealthFailed)
def stealth_failed(names: Names, event: events.StealthFailed) -> Told:
    if event.discovered:
        text = _("The scouts of %(army)s gave themselves away in %(province)s.")
    else:
        text = _("The scouts of %(army)s could not get close in %(province)s.")
    words = {"army": names.army(event.army), "province": names.province(event.province)}
    details = [_("Only the masters see this roll.")]
    return Told("binoculars", text % words, details, rolled_for(_("Stealth roll"), event))


@tells(events.ScoutsSpotted)
def spotted(names: Names, event: events.ScoutsSpotted) -> Told:
    words = {"party": names.party(event.party), "province": names.province(event.province)}
    return Told("crosshair", _("Scouts of %(party)s were spotted in %(province)s.") % words)


@tells(events.AmbushCalledOff)
def called_off(names: Names, event: events.AmbushCalledOff) -> Told:
    if event.lapsed:
        text = _("The ambush on scouts of %(party)s in %(province)s was not played in time.")
    else:
        text = _("Scouts of %(party)s in %(province)s were left in peace.")
    words = {"party": names.party(event.party), "province": names.province(event.province)}
    return Told("crosshair", text % words)


@tells_all(events.ScoutsReturned, per=lambda e: e.outcome == "rejoined" or (e.outcome, e.province))
def returned(names: Names, parties: Sequence[events.ScoutsReturned]) -> Told:
    first = parties[0]
    text = {
        "rejoined": _("The scouts rejoined their regiments."),
        "reformed": _("Scouts found their regiment gone, and re-formed it in %(province)s."),
        "lost": _("Scouts sent from %(province)s had nowhere to return to, and were lost."),
    }[first.outcome]
    return Told(
        "skull" if first.outcome == "lost" else "undo-2",
        text % {"province": names.province(first.province)},
        names.roll_call(each.figures for each in parties),
    )
