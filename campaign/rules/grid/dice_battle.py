"""A house rule for a battle that nobody can fight. It treats attacker and defender alike."""

from campaign.rules.dice import Dice, Roll
from campaign.rules.grid.reports import GridReport, Losses
from campaign.rules.grid.state import Battle, Squad, State
from campaign.rules.grid.terms import seniority

_DRAW_MARGIN = 10  # per cent by which the higher score must exceed the lower
_MAX_TOLL = 90  # per cent
_MORALE_BASE = 20  # so a point of morale is worth a twentieth


def strength(squad: Squad) -> int:
    fighters = sum(soldier.hits for soldier in squad.soldiers) + squad.virtual + squad.standard
    return (fighters + 2 * seniority(squad.rank)) * (_MORALE_BASE + squad.morale)


def fight_by_dice(state: State, battle: Battle, dice: Dice) -> tuple[GridReport, tuple[Roll, ...]]:
    """An ordinary report, and the dice behind it."""
    thrown = _Thrown(dice, f"battle.{battle.attacker}")
    forces = {side: state.fighters(battle, side) for side in battle.parties}
    might = {side: sum(map(strength, squads)) for side, squads in forces.items()}
    scores = {
        side: might[side] * sum(thrown.roll(f"{phase}.{side}", 20) for phase in battle.phases)
        for side in forces
    }
    low, high = sorted(scores, key=scores.__getitem__)
    winner = high if scores[high] * 100 > scores[low] * (100 + _DRAW_MARGIN) else None
    losses: dict[str, Losses] = {}
    for side, enemy in (battle.parties, battle.parties[::-1]):
        toll = min(scores[enemy] // max(might[side], 1), _MAX_TOLL) // (2 if side == winner else 1)
        losses |= {squad.id: _losses(squad, toll, thrown) for squad in forces[side]}
    return GridReport(winner, losses), tuple(thrown.rolls)


class _Thrown:
    def __init__(self, dice: Dice, prefix: str) -> None:
        self.dice = dice
        self.prefix = prefix
        self.rolls: list[Roll] = []

    def roll(self, name: str, sides: int, target: int | None = None) -> int:
        self.rolls.append(self.dice.roll(f"{self.prefix}.{name}", sides, target))
        return self.rolls[-1].value

    def share(self, name: str, count: int, percent: int) -> int:
        """`percent` of `count`. A die rounds it, up as often as the fraction deserves."""
        whole, rest = divmod(count * percent, 100)
        return whole + bool(rest and self.roll(name, 100, rest) <= rest)


def _losses(squad: Squad, toll: int, thrown: _Thrown) -> Losses:
    return Losses(
        officer=bool(thrown.share(f"{squad.id}.officer", bool(squad.rank), toll // 2)),
        standard=bool(thrown.share(f"{squad.id}.standard", squad.standard, toll // 2)),
        soldiers=tuple(
            soldier.hits - thrown.share(f"{squad.id}.soldier{number}", soldier.hits, toll)
            for number, soldier in enumerate(squad.soldiers, 1)
        ),
        virtual=thrown.share(f"{squad.id}.virtual", squad.virtual, toll),
    )
