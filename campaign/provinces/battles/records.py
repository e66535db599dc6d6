"""A battle of regiments: its rows as the rules' values."""

from dataclasses import dataclass, replace

from campaign.battles.models import Battle, Party
from campaign.core.models import Turn
from campaign.map.world import rules_of
from campaign.rules import codec
from campaign.rules import provinces as rules

KIND = "provinces"


@dataclass(frozen=True)
class Judged:
    """A battle's judgement, with the result table that gave it."""

    table: tuple[rules.Column, ...]
    judgement: rules.Judgement


def briefing_of(party: Party) -> rules.Briefing:
    return codec.load(rules.Briefing, party.briefing)


def half_of(party: Party) -> rules.Half:
    """The party's half of the report. One that has not reported has lost nobody."""
    return codec.load(rules.Half, party.report or {})


def fight_of(battle: Battle) -> rules.Battle:
    """The rules' battle, put together from the two briefings."""
    briefings = [briefing_of(party) for party in battle.parties.all()]
    first = briefings[0]
    return rules.Battle(
        province=battle.subject,
        turn=battle.turn.number if battle.turn else 0,
        kind=first.kind,
        forces={briefing.party: briefing.regiments for briefing in briefings},
        attacker=first.attacker,
        ambusher=first.ambusher,
    )


def report_of(battle: Battle, wounded: dict[str, int] | None = None) -> rules.ProvinceReport:
    return rules.ProvinceReport(
        halves={party.key: half_of(party) for party in battle.parties.all()},
        verdict=battle.verdict and codec.load(rules.Verdict, battle.verdict),
        wounded=wounded or {},
    )


def judge(battle: Battle) -> Judged:
    """Judge the reports by the table that their turn's aftermath used, or is going to."""
    settings = rules_of(battle.campaign)
    if battle.judgement and battle.turn and battle.turn.phase == Turn.Phase.CLOSED:
        settings = replace(settings, table=judged(battle).table)
    return Judged(settings.table, rules.judge(settings, fight_of(battle), report_of(battle)))


def judged(battle: Battle) -> Judged:
    """How a battle was judged when it was settled, or would be now."""
    return codec.load(Judged, battle.judgement) if battle.judgement else judge(battle)
