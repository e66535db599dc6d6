"""Pacts made, denounced and ended, and gifts."""

from django.utils.translation import gettext as _

from campaign.provinces.wording.names import Names
from campaign.provinces.wording.preparation import coins
from campaign.provinces.wording.telling import Told, tells
from campaign.rules.provinces import Gift, Pact, PactKind, events


def _sides(names: Names, pact: Pact) -> dict[str, str]:
    first, second = sorted(pact.sides, key=lambda side: side != names.audience)
    return {"first": names.party(first), "second": names.party(second)}


def _term(pact: Pact) -> str:
    if pact.until is None:
        return _("It has no last turn.")
    return _("Its last turn is %(turn)s.") % {"turn": pact.until}


@tells(events.PactMade)
def made(names: Names, event: events.PactMade) -> Told:
    if event.pact.kind == PactKind.ALLIANCE:
        text = _("An alliance now binds %(first)s and %(second)s.")
    else:
        text = _("A truce now binds %(first)s and %(second)s.")
    return Told("handshake", f"{text % _sides(names, event.pact)} {_term(event.pact)}")


@tells(events.PactDenounced)
def denounced(names: Names, event: events.PactDenounced) -> Told:
    pact = event.pact
    if pact.kind == PactKind.ALLIANCE:
        text = _("%(side)s denounced the alliance with %(partner)s.")
    else:
        text = _("%(side)s denounced the truce with %(partner)s.")
    words = {"side": names.party(event.party), "partner": names.party(pact.partner(event.party))}
    return Told("shield-alert", f"{text % words} {_term(pact)}")


@tells(events.PactEnded)
def ended(names: Names, event: events.PactEnded) -> Told:
    if event.pact.kind == PactKind.ALLIANCE:
        text = _("The alliance of %(first)s and %(second)s is over.")
    else:
        text = _("The truce between %(first)s and %(second)s is over.")
    why = {
        "ran_out": _("Its last turn has passed."),
        "side_out": _("One of the two is out of the war."),
        "annulled": _("A master ended it."),
    }
    return Told("swords", text % _sides(names, event.pact), [why[event.why]])


def _gift(names: Names, gift: Gift) -> dict[str, str]:
    return {
        "to": names.party(gift.to),
        "coins": coins(gift.coins),
        "province": names.province(gift.province or ""),
    }


@tells(events.GiftSent)
def sent(names: Names, event: events.GiftSent) -> Told:
    if event.gift.province:
        text = _("%(province)s was promised to %(to)s.")
    else:
        text = _("The treasury sent %(coins)s to %(to)s.")
    return Told("coins", text % _gift(names, event.gift))


@tells(events.GiftRefused)
def refused(names: Names, event: events.GiftRefused) -> Told:
    text = _("A gift to %(to)s fell through.") % _gift(names, event.gift)
    return Told("ban", text, [names.reason(event.reason)])


@tells(events.GiftLapsed)
def lapsed(names: Names, event: events.GiftLapsed) -> Told:
    text = _("A gift to %(to)s fell through.") % _gift(names, event.gift)
    why = _("%(province)s was lost, closed or occupied by a foe.") % _gift(names, event.gift)
    return Told("ban", text, [why] if event.gift.province else [])


@tells(events.GiftArrived)
def arrived(names: Names, event: events.GiftArrived) -> Told:
    words = _gift(names, event.gift) | {"giver": names.party(event.party)}
    if event.gift.province:
        return Told("flag", _("%(giver)s ceded %(province)s to %(to)s.") % words)
    return Told("coins", _("%(to)s received %(coins)s from %(giver)s.") % words)
