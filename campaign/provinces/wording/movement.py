"""Marches, attacks, and provinces changing hands."""

from django.utils.translation import gettext as _

from campaign.provinces.wording.names import Names
from campaign.provinces.wording.telling import Told, rolled_for, tells
from campaign.rules.provinces import events


def _route(names: Names, event: events.Marched | events.Attacked) -> dict[str, str]:
    return {
        "army": names.army(event.army),
        "origin": names.province(event.origin),
        "province": names.province(event.province),
    }


@tells(events.Marched)
def marched(names: Names, event: events.Marched) -> Told:
    if event.outcome == "open":
        icon, text = "footprints", _("%(army)s marched from %(origin)s to %(province)s.")
    elif event.outcome == "hidden":
        icon, text = "eye-off", _("%(army)s slipped from %(origin)s into %(province)s unseen.")
    else:
        icon, text = (
            "eye",
            _("%(army)s marched from %(origin)s into %(province)s and was discovered."),
        )
    return Told(icon, text % _route(names, event), rolls=rolled_for(_("March roll"), event))


@tells(events.LayLow)
def lay_low(names: Names, event: events.LayLow) -> Told:
    if event.discovered:
        icon, text = "eye", _("%(army)s was discovered in %(province)s.")
    else:
        icon, text = "eye-off", _("%(army)s stayed hidden in %(province)s.")
    words = {"army": names.army(event.army), "province": names.province(event.province)}
    return Told(icon, text % words, rolls=rolled_for(_("March roll"), event))


@tells(events.CameIntoOpen)
def came_into_open(names: Names, event: events.CameIntoOpen) -> Told:
    words = {"army": names.army(event.army), "province": names.province(event.province)}
    return Told("eye", _("%(army)s came out of hiding in %(province)s.") % words)


@tells(events.Attacked)
def attacked(names: Names, event: events.Attacked) -> Told:
    if event.origin == event.province:
        text = _("%(army)s attacked %(province)s from within.")
    else:
        text = _("%(army)s attacked %(province)s from %(origin)s.")
    return Told("sword", text % _route(names, event))


@tells(events.HeadOn)
def head_on(names: Names, event: events.HeadOn) -> Told:
    words = {
        "halted": names.party(event.halted),
        "advancing": names.party(event.advancing),
        "province": names.province(event.province),
        "target": names.province(event.target),
    }
    text = _(
        "%(halted)s, bound for %(target)s, met %(advancing)s head-on and got no further than "
        "%(province)s."
    )
    # The die is rolled for whoever leaves the province whose key sorts first.
    at_stake = event.halted if event.province < event.target else event.advancing
    purpose = _("Equal values: a success halts %(side)s") % {"side": names.party(at_stake)}
    return Told("arrow-left-right", text % words, rolls=rolled_for(purpose, event))


@tells(events.IntrudersDiscovered)
def intruders(names: Names, event: events.IntrudersDiscovered) -> Told:
    words = {"party": names.party(event.party), "province": names.province(event.province)}
    return Told("shield-alert", _("Troops of %(party)s were discovered in %(province)s.") % words)


@tells(events.Captured)
def captured(names: Names, event: events.Captured) -> Told:
    words = {"province": names.province(event.province)}
    if event.previous is None:
        return Told("flag", _("%(province)s was taken.") % words)
    words["party"] = names.party(event.previous)
    return Told("flag", _("%(province)s was taken from %(party)s.") % words)


@tells(events.ProvinceLost)
def lost(names: Names, event: events.ProvinceLost) -> Told:
    words = {"province": names.province(event.province), "party": names.party(event.taken_by)}
    return Told("flame", _("%(province)s was lost to %(party)s.") % words)


@tells(events.NotCaptured)
def not_captured(names: Names, event: events.NotCaptured) -> Told:
    text = {
        "monsters": _("%(province)s was not taken: monsters alone hold no land."),
        "too_weak": _("%(province)s was not taken: too few were left to hold it."),
        "invasion_only": _("%(province)s was not taken: it falls only to an invasion."),
        "friend_first": _("%(province)s was not taken: a stronger friend had the first claim."),
        "at_peace": _("%(province)s was not taken: there is a pact with its owner."),
    }[event.why]
    return Told("circle-x", text % {"province": names.province(event.province)})
