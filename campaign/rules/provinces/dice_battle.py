"""A house rule: a battle settled by dice, which write an ordinary report.

Each party rolls two dice. It fells, in coins, the geometric mean of the two values, times its own
share of their sum, times its roll out of 40. That is spread evenly over the enemy's regiments.

In a war in points the two dice multiply its points at the table instead, and give only a result.
"""

from math import isqrt

from campaign.rules.dice import Dice, Roll
from campaign.rules.provinces.house_rules import Rules
from campaign.rules.provinces.judging import Judgement, judge
from campaign.rules.provinces.reports import (
    End,
    Half,
    ProvinceReport,
    RegimentReport,
    Result,
    Verdict,
)
from campaign.rules.provinces.state import Battle, Troop

MELEE_UP_TO = 4
WITHDRAWS_ON = 19
PANICS_ON = 20
LEAVING_TURN = 6
DRAW_UP_TO = 110  # the greater product, in percent of the smaller
VICTORY_UP_TO = 400


def roll_report(rules: Rules, battle: Battle, dice: Dice) -> ProvinceReport:
    """Both halves, with a verdict where the table leaves the result to the masters."""
    if rules.in_points:
        choices = {p: Half(withdraw=is_outnumbered(battle.values, p)) for p in battle.parties}
        return ProvinceReport(halves=choices, verdict=roll_verdict(battle, dice))
    halves = {party: roll_half(battle, party, dice) for party in battle.parties}
    judgement = judge(rules, battle, ProvinceReport(halves=halves))
    needs_ruling = judgement.needs_verdict or judgement.needs_approval
    return ProvinceReport(
        halves=halves, verdict=suggest_verdict(judgement) if needs_ruling else None
    )


def roll_verdict(battle: Battle, dice: Dice) -> Verdict:
    """The result of a battle in points."""
    (low, _), (high, ahead) = sorted(
        (points * sum(roll.value for roll in roll_blow(battle.province, party, dice)), party)
        for party, points in battle.table.items()
    )
    if 100 * high <= DRAW_UP_TO * low:
        return Verdict(Result.DRAW)
    return Verdict(Result.VICTORY if 100 * high <= VICTORY_UP_TO * low else Result.ROUT, ahead)


def is_outnumbered(values: dict[str, int], party: str) -> bool:
    return values[party] < max(values.values())


def roll_half(battle: Battle, party: str, dice: Dice) -> Half:
    """One party's half, from its own regiments and the two values: no more than its briefing."""
    enemy, values, troops = battle.opponent(party), battle.values, battle.forces[party]
    own, other = values[party], values[enemy]
    name = f"battle.{battle.province}"
    blow = sum(roll.value for roll in roll_blow(battle.province, enemy, dice))
    base = sum(troop.cost * troop.count for troop in troops.values())
    # In hundredths of each regiment.
    toll = 100 * isqrt(own * other) * other * blow // max(1, 40 * (own + other) * base)
    regiments = {
        key: _roll_regiment(dice, f"{name}.{key}", troop, toll) for key, troop in troops.items()
    }
    return Half(regiments=regiments, withdraw=own < other)


def roll_blow(province: str, party: str, dice: Dice) -> tuple[Roll, ...]:
    """The dice for how hard a party strikes."""
    return tuple(dice.roll(f"battle.{province}.{party}.blow{number}") for number in (1, 2))


def suggest_verdict(judgement: Judgement) -> Verdict:
    """A Draw up to a twentieth of the greater value, and a Rout past a fifth of it.

    A win with nobody left standing is a Draw too, since only a master may allow one (P28).
    """
    greater = max(judgement.values.values())
    if judgement.needs_approval or judgement.difference * 20 <= greater:
        return Verdict(Result.DRAW)
    rout = judgement.difference * 5 > greater
    return Verdict(Result.ROUT if rout else Result.VICTORY, judgement.ahead)


def _roll_regiment(dice: Dice, name: str, troop: Troop, toll: int) -> RegimentReport:
    whole, part = divmod(troop.count * toll, 100)
    fallen = min(troop.count, whole + (dice.roll(f"{name}.odd", sides=100).value <= part))
    end = dice.roll(f"{name}.end").value
    if fallen < troop.count and end >= WITHDRAWS_ON:
        return RegimentReport(
            fallen=fallen, end=End.LEFT, left=LEAVING_TURN, panic=end == PANICS_ON
        )
    return RegimentReport(fallen=fallen, end=End.MELEE if end <= MELEE_UP_TO else End.FIELD)
