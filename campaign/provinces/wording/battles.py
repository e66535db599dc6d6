"""Battles and invasions, from their opening to their result."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.provinces.battles.wording import cells_of, result_name
from campaign.provinces.wording.names import Names
from campaign.provinces.wording.telling import Told, tells
from campaign.rules.invasion.stages import Status
from campaign.rules.provinces import Judgement, Result, events


@tells(events.BattleBegun)
def begun(names: Names, event: events.BattleBegun) -> Told:
    first, second = sorted(event.values, key=lambda p: p not in (event.attacker, event.ambusher))
    if event.carried:
        text = _("The battle in %(province)s goes on: %(first)s against %(second)s.")
    elif event.ambusher:
        text = _("Ambush in %(province)s: %(first)s against the scouts of %(second)s.")
    elif event.attacker:
        text = _("Battle in %(province)s: an attack by %(first)s on %(second)s.")
    else:
        text = _("Meeting engagement in %(province)s: %(first)s against %(second)s.")
    words = {
        "province": names.province(event.province),
        "first": names.party(first),
        "second": names.party(second),
    }
    details = [
        _("%(party)s: value %(value)s") % {"party": names.party(key), "value": event.values[key]}
        for key in (first, second)
    ]
    return Told("swords", text % words, details)


@tells(events.Waited)
def waited(names: Names, event: events.Waited) -> Told:
    text = _("The force in %(province)s stood by while two others fought.")
    return Told("hourglass", text % {"province": names.province(event.province)})


@tells(events.BattleCarried)
def carried(names: Names, event: events.BattleCarried) -> Told:
    text = _("The battle in %(province)s is carried over to the next turn.")
    words = {"province": names.province(event.province)}
    return Told("hourglass", text % words, [names.parties(event.parties)])


@tells(events.BattleEnded)
def ended(names: Names, event: events.BattleEnded) -> Told:
    judgement = event.judgement
    first, second = sorted(judgement.values, key=judgement.lost)
    if judgement.winner is None:
        icon, text = "scale", _("Draw in %(province)s between %(first)s and %(second)s.")
    elif judgement.result == Result.ROUT:
        icon = "flame" if second == names.audience else "trophy"
        text = _("Rout in %(province)s: %(first)s crushed %(second)s.")
    elif second == names.audience:
        icon, text = "flame", _("Defeat in %(province)s: %(first)s beat %(second)s.")
    else:
        icon, text = "trophy", _("Victory in %(province)s: %(first)s beat %(second)s.")
    words = {
        "province": names.province(event.province),
        "first": names.party(first),
        "second": names.party(second),
    }
    tallies = [
        _("%(party)s: value %(value)s, losses %(losses)s")
        % {
            "party": names.party(key),
            "value": judgement.values[key],
            "losses": judgement.losses[key],
        }
        for key in (first, second)
    ]
    reckoning = () if names.in_points else _reckoning(judgement)
    return Told(icon, text % words, [*tallies, *_heroes(names, event), *reckoning])


def _heroes(names: Names, event: events.BattleEnded) -> Iterator[str]:
    parties = sorted(event.judgement.values)
    for party in parties:
        if heroes := names.heroes_at(event.province, party, parties):
            words = {"party": names.party(party), "heroes": ", ".join(heroes)}
            yield _("%(party)s: with %(heroes)s") % words


def _reckoning(judgement: Judgement) -> Iterator[str]:
    """From the limits that the battle was judged by, since the table may have changed since."""
    words = {"value": max(judgement.values.values()), "difference": judgement.difference}
    if judgement.row is None:
        yield _("At a value of %(value)s the table gives no result.") % words
    else:
        cell = {
            "result": result_name(judgement.row),
            "range": cells_of(judgement.limits)[judgement.row],
        }
        text = _(
            "Losses differ by %(difference)s. At a value of %(value)s, the table reads %(range)s "
            "as: %(result)s."
        )
        yield text % {**words, **cell}
    if judgement.never_crossed:
        yield _("The attacker did not advance, so it counts as a Draw.")
    if judgement.by_verdict:
        yield _("A verdict gave the result.")


def _invasion(names: Names, event: events.InvasionOpened | events.InvasionEnded) -> dict[str, str]:
    return {
        "province": names.province(event.province),
        "invader": names.party(event.invader),
        "defender": names.party(event.defender),
    }


@tells(events.InvasionOpened)
def invasion_opened(names: Names, event: events.InvasionOpened) -> Told:
    text = _("An invasion of %(province)s has begun: %(invader)s against %(defender)s.")
    return Told("castle", text % _invasion(names, event))


@tells(events.InvasionEnded)
def invasion_ended(names: Names, event: events.InvasionEnded) -> Told:
    if event.status == Status.CONQUERED:
        text = _("The invasion is over: %(invader)s conquered %(province)s from %(defender)s.")
    elif event.status == Status.EXPELLED:
        text = _("The invasion is over: %(defender)s drove %(invader)s out of %(province)s.")
    else:
        text = _("The invasion by %(invader)s was abandoned: %(province)s stays with %(defender)s.")
    return Told("castle", text % _invasion(names, event))
