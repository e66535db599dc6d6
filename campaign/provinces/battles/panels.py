"""The briefing and the result, laid out."""

from typing import Any

from django.utils.translation import gettext as _

from campaign.battles.models import Battle, Party
from campaign.core.registry import Panel
from campaign.map.facts import map_facts_of
from campaign.map.world import rules_of
from campaign.provinces.battles import wording
from campaign.provinces.battles.forms import ENDS
from campaign.provinces.battles.records import briefing_of, half_of, judged
from campaign.provinces.battles.roster import roster_of
from campaign.rules import provinces as rules
from campaign.rules.dice import Roll
from campaign.rules.provinces.dice_battle import roll_blow


def briefing(party: Party) -> Panel:
    if party.is_unaware:
        return Panel("provinces/_unaware.html")
    campaign, told = party.battle.campaign, briefing_of(party)
    settings, names = rules_of(campaign), map_facts_of(campaign).province_names
    context = {
        "party": party,
        "briefing": told,
        "values": [(each, told.values[each.key]) for each in party.battle.parties.all()],
        "roster": roster_of(party),
        "refuges": [names[key] for key in told.refuges],
        "meeting_deployment": settings.meeting_deployment,
        "cells": _cells(told.limits),
    }
    return Panel("provinces/_briefing.html", context)


def outcome(battle: Battle, reader: Party | None) -> Panel:
    """Both parties see how each regiment fared, as they did at the table, but not the other's
    choices."""
    record = judged(battle)
    judgement, table = record.judgement, record.table
    context = {
        "judgement": judgement,
        # The name of a roll tells the province.
        "blows": [] if reader and reader.is_veiled else _blows(battle),
        "column": wording.column_text(table, judgement.column),
        "cells": _cells(judgement.limits, judgement.row),
        "halves": [_half(party, judgement, reader) for party in battle.parties.all()],
    }
    return Panel("provinces/_outcome.html", context)


def _blows(battle: Battle) -> list[tuple[Party, tuple[Roll, ...]]]:
    """The dice of each party whose opponent's half no person wrote."""
    if battle.turn is None:
        return []
    return [
        (party, roll_blow(battle.subject, party.key, battle.turn.dice))
        for party in battle.parties.all()
        if all(each.is_rolled for each in party.opponents)
    ]


def _cells(column: rules.Column, hit: rules.Result | None = None) -> list[dict[str, Any]]:
    return [
        {"name": wording.result_name(result), "range": span, "is_hit": result == hit}
        for result, span in wording.cells_of(column).items()
    ]


def _half(party: Party, judgement: rules.Judgement, reader: Party | None) -> dict[str, Any]:
    half = half_of(party)
    rows = [
        {
            "regiment": regiment,
            "fallen": half.of(regiment.key).fallen,
            "end": _end_text(half.of(regiment.key)),
            "losses": rules.losses_of({regiment.key: regiment.troop}, half),
        }
        for regiment in roster_of(party)
    ]
    return {
        "party": party,
        "rows": rows,
        "value": judgement.values[party.key],
        "losses": judgement.losses[party.key],
        "did_not_cross": briefing_of(party).crossing and not half.crossed,
        "choices": _choices(party, half) if reader in (None, party) else [],
    }


def _end_text(report: rules.RegimentReport) -> str:
    if report.left is None:
        return str(ENDS[report.end])
    if report.panic:
        return _("Fled in panic on turn %(turn)s") % {"turn": report.left}
    text = _("Deserted on turn %(turn)s") if report.deserted else _("Withdrew on turn %(turn)s")
    return text % {"turn": report.left}


def _choices(party: Party, half: rules.Half) -> list[str]:
    if not briefing_of(party).refuges:
        return []
    choices = [_("After a Draw it withdraws.") if half.withdraw else _("After a Draw it stays.")]
    if half.refuge:
        name = map_facts_of(party.battle.campaign).province_names[half.refuge]
        choices.append(_("Its line of retreat: %(province)s.") % {"province": name})
    return choices
