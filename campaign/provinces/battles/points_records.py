"""A battle in points: its rows as the rules' values."""

from dataclasses import dataclass, field, replace

from campaign.battles.models import Battle, Party
from campaign.core.models import Turn
from campaign.map.world import rules_of
from campaign.rules import codec
from campaign.rules import provinces as rules

KIND = "points"


@dataclass(frozen=True)
class GameReport:
    """What one player says of the whole game (P51). `scores` are by party, and decide nothing."""

    verdict: rules.Verdict
    scores: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Retreat:
    """What a party has chosen for after the game, which its opponent is not told."""

    withdraw: bool
    refuge: str | None


@dataclass(frozen=True)
class PointsJudged:
    """A battle's judgement, with the rates that gave its losses."""

    attrition: rules.Attrition
    judgement: rules.Judgement


def briefing_of(party: Party) -> rules.PointsBriefing:
    return codec.load(rules.PointsBriefing, party.briefing)


def fight_of(battle: Battle) -> rules.Battle:
    """The rules' battle, put together from the two briefings."""
    briefings = [briefing_of(party) for party in battle.parties.all()]
    return rules.Battle(
        province=battle.subject,
        turn=battle.turn.number if battle.turn else 0,
        kind=briefings[0].kind,
        forces={briefing.party: briefing.armies for briefing in briefings},
        attacker=briefings[0].attacker,
        table=briefings[0].table,
    )


def filed_in(battle: Battle) -> GameReport | None:
    reports = (party.report for party in battle.parties.all() if party.report is not None)
    return next((codec.load(GameReport, report) for report in reports), None)


def retreat_of(party: Party) -> Retreat:
    """Until it chooses, a party stays after a Draw, unless the site plays it and it is weaker."""
    if party.choice is not None:
        return codec.load(Retreat, party.choice)
    withdraws = party.is_automated and rules.is_outnumbered(briefing_of(party).values, party.key)
    return Retreat(withdraw=withdraws, refuge=None)


def report_of(battle: Battle) -> rules.ProvinceReport:
    filed, verdict = filed_in(battle), battle.verdict and codec.load(rules.Verdict, battle.verdict)
    return rules.ProvinceReport(
        halves={party.key: rules.Half(**vars(retreat_of(party))) for party in battle.parties.all()},
        verdict=verdict or (filed.verdict if filed else None),
    )


def judge(battle: Battle) -> PointsJudged:
    """Judge the report by the rates that its turn's aftermath used, or is going to."""
    settings = rules_of(battle.campaign)
    if battle.judgement and battle.turn and battle.turn.phase == Turn.Phase.CLOSED:
        settings = replace(settings, attrition=judged(battle).attrition)
    judgement = rules.judge(settings, fight_of(battle), report_of(battle))
    return PointsJudged(settings.attrition, judgement)


def judged(battle: Battle) -> PointsJudged:
    """How a battle was judged when it was settled, or would be now."""
    return codec.load(PointsJudged, battle.judgement) if battle.judgement else judge(battle)
