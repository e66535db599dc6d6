"""What a side has and sees as the next turn opens."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.provinces.wording.names import Names
from campaign.provinces.wording.preparation import coins
from campaign.provinces.wording.telling import Told, tells, tells_all
from campaign.rules.provinces import events

MOST_NAMED = 4


@tells(events.IncomePaid)
def income(names: Names, event: events.IncomePaid) -> Told:
    text = _("The treasury received %(coins)s, and holds %(treasury)s.")
    source = ngettext(
        "%(count)s province paid %(coins)s.", "%(count)s provinces paid %(coins)s.", event.provinces
    )
    details = [source % {"count": event.provinces, "coins": coins(event.earned)}]
    if event.coins > event.earned:
        details.append(_("The campaign's minimum income made up the rest."))
    return Told("coins", text % {"coins": coins(event.coins), "treasury": event.treasury}, details)


@tells(events.PrizePaid)
def prize(names: Names, event: events.PrizePaid) -> Told:
    if event.coins > 0:
        text = _("For friendlies the treasury received %(coins)s, and holds %(treasury)s.")
    else:
        text = _("For friendlies struck out the treasury lost %(coins)s, and holds %(treasury)s.")
    return Told("handshake", text % {"coins": coins(abs(event.coins)), "treasury": event.treasury})


@tells_all(events.NewOwnerSeen)
def new_owners(names: Names, sightings: Sequence[events.NewOwnerSeen]) -> Told:
    owners = {
        each.province: names.party(each.owner) if each.owner else _("nobody") for each in sightings
    }
    return _places(names, "map", _("Changed hands: %(places)s."), owners)


@tells_all(events.ForcesSeen)
def forces(names: Names, sightings: Sequence[events.ForcesSeen]) -> Told:
    parties = {each.province: names.parties(each.parties) for each in sightings}
    return _places(names, "shield-alert", _("Foreign troops stand in %(places)s."), parties)


def _places(names: Names, icon: str, text: str, seen: dict[str, str]) -> Told:
    """The first few are named in the line, and all of them when it is unfolded."""
    places = [f"{names.province(key)} ({who})" for key, who in seen.items()]
    named, more = ", ".join(places[:MOST_NAMED]), len(places) - MOST_NAMED
    if more <= 0:
        return Told(icon, text % {"places": named})
    shortened = _("%(places)s and %(count)s more") % {"places": named, "count": more}
    return Told(icon, text % {"places": shortened}, places)


@tells(events.SideOut)
def out(names: Names, event: events.SideOut) -> Told:
    return Told("skull", _("No land and no army is left. The side is out of the war."))
