"""What a result costs the armies of a war in points (P51, P52)."""

from campaign.rules.provinces.house_rules import Attrition
from campaign.rules.provinces.reports import Result, Verdict
from campaign.rules.provinces.state import Battle


def attrition_of(rates: Attrition, battle: Battle, verdict: Verdict, party: str) -> dict[str, int]:
    """The points that each of the party's armies loses."""
    has_lost = verdict.winner not in (None, party)
    if has_lost:
        percent = rates.routed if verdict.result == Result.ROUT else rates.loser
    else:
        percent = rates.winner if verdict.winner else rates.draw
    tolls = {key: -(-troop.value * percent // 100) for key, troop in battle.forces[party].items()}
    most = battle.values[battle.opponent(party)]
    return tolls if has_lost else {key: min(toll, most) for key, toll in tolls.items()}
