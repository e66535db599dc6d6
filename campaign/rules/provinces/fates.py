"""What one battle does to the regiments that fought it (P30 to P37), or to its armies (P52)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from campaign.rules.dice import Dice, Roll
from campaign.rules.events import Event
from campaign.rules.provinces.attrition import attrition_of
from campaign.rules.provinces.events import (
    Deserted,
    Destroyed,
    Fell,
    Figures,
    Retreated,
    Withdrew,
    WoundedRecovered,
    only,
)
from campaign.rules.provinces.forces import STRENGTH_TO_HOLD, holding_strength
from campaign.rules.provinces.house_rules import Rules
from campaign.rules.provinces.judging import Judgement
from campaign.rules.provinces.reports import End, ProvinceReport, RegimentReport, Result
from campaign.rules.provinces.state import Battle, Troop
from campaign.rules.provinces.world import World

Doom = Literal["rout", "melee", "reserve", "no_refuge"]


@dataclass(slots=True)
class Fate:
    """What becomes of one regiment. `standing` survive, unless destroyed or lost as deserters."""

    key: str
    troop: Troop
    report: RegimentReport
    role: Literal["field", "melee", "reserve", "withdrew", "deserted", "came_back"]
    standing: int
    wounded: int = 0

    @property
    def with_force(self) -> bool:
        return self.role in ("field", "melee", "reserve")

    @property
    def kept(self) -> int:
        return self.standing + self.wounded

    def figures(self, count: int) -> Figures:
        return Figures(army=self.troop.army, regiment=self.key, unit=self.troop.unit, count=count)


@dataclass(slots=True)
class Party:
    """One party's force, from the end of its battle until its wounded are counted."""

    strength_to_hold: ClassVar[int] = STRENGTH_TO_HOLD
    retreat_rule: ClassVar[str] = "P32"

    rules: Rules
    key: str
    battle: Battle
    report: ProvinceReport
    judgement: Judgement
    refuge: str | None
    events: list[Event]
    fates: list[Fate] = field(init=False)
    retreated: bool = False

    def __post_init__(self) -> None:
        half = self.report.halves[self.key]
        troops = sorted(self.battle.forces[self.key].items())
        self.fates = [self._read(key, troop, half.of(key)) for key, troop in troops]

    @property
    def lost(self) -> bool:
        return self.judgement.lost(self.key)

    @property
    def routed(self) -> bool:
        return self.lost and self.judgement.result == Result.ROUT

    @property
    def withdraws_after_draw(self) -> bool:
        return self.report.halves[self.key].withdraw

    @property
    def holds_the_field(self) -> bool:
        return any(fate.standing for fate in self.fates if fate.role in ("field", "melee"))

    @property
    def in_province(self) -> bool:
        """Whether it has standing figures left there, deserters aside."""
        return not self.retreated and any(self._force())

    @property
    def strength(self) -> int:
        return holding_strength(replace(fate.troop, count=fate.standing) for fate in self._force())

    @property
    def destination(self) -> str | None:
        """Where the force ends up, and with it its wounded (P36)."""
        if any(self._force()):
            return self.refuge if self.retreated else self.battle.province
        back = any(fate.standing for fate in self.fates if fate.role == "came_back")
        return self.battle.province if back else self.refuge

    def place_of(self, fate: Fate) -> str | None:
        if self.battle.ambusher or fate.role == "came_back":
            return self.battle.province
        return self.refuge if fate.role == "withdrew" else self.destination

    def suffer_defeat(self, world: World) -> None:
        """P32, P33: destroy the regiments that a defeat costs. The retreat is not made here."""
        for fate in list(self._force()):
            if self.routed:
                self._destroy(fate, "P33", "rout")
            elif fate.role == "melee":
                self._destroy(fate, "P32", "melee")
            elif fate.role == "reserve" and world.rules.loser_reserve == "lost":
                self._destroy(fate, "P32", "reserve")

    def retreat(self, rule: str) -> None:
        """Go to the refuge, or with none be destroyed."""
        if self.refuge is None:
            for fate in list(self._force()):
                self._destroy(fate, rule, "no_refuge")
        elif any(self._force()):
            self.retreated = True
            self._tell(Retreated, rule, refuge=self.refuge)

    def settle_deserters(self, come_back: bool, rule: str) -> None:
        for fate in self.fates:
            if fate.role != "deserted":
                continue
            if fate.standing:
                self._tell(Deserted, rule, figures=fate.figures(fate.standing), came_back=come_back)
            if come_back:
                fate.role = "came_back"
            else:
                fate.standing = 0

    def tend_wounded(self, world: World, dice: Dice) -> None:
        """P36: find how many of each regiment's fallen were only wounded."""
        for fate in self.fates:
            fallen = fate.report.fallen
            if not fallen or not self._may_recover(world, fate):
                continue
            rolls: tuple[Roll, ...] = ()
            by_master = fate.key in self.report.wounded
            if by_master:
                fate.wounded = min(self.report.wounded[fate.key], fallen)
            else:
                rolls = self._recovery_rolls(world, dice, fate)
                fate.wounded = sum(roll.succeeded for roll in rolls)
            self._tell(
                WoundedRecovered,
                "P36",
                rolls=rolls,
                figures=fate.figures(fate.wounded),
                fallen=fallen,
                by_master=by_master,
            )

    def _may_recover(self, world: World, fate: Fate) -> bool:
        return (
            fate.troop.kind in world.rules.wounded_kinds
            and not self.routed
            and not (self.lost and fate.role == "melee")
            and self.place_of(fate) is not None
        )

    def _recovery_rolls(self, world: World, dice: Dice, fate: Fate) -> tuple[Roll, ...]:
        unit = world.units.get(fate.troop.unit)
        race = world.races.get(unit.race or "") if unit else None
        if race is None:
            return ()
        name = f"recovery.{self.battle.province}.{fate.key}"
        figures = range(1, fate.report.fallen + 1)
        return tuple(dice.roll(f"{name}.{figure}", target=race.recovery) for figure in figures)

    def _read(self, key: str, troop: Troop, report: RegimentReport) -> Fate:
        fate = Fate(key, troop, report, "field", troop.count - report.fallen)
        if report.fallen:
            self._tell(Fell, "P24", figures=fate.figures(report.fallen))
        if report.deserted:
            fate.role = "deserted"
        elif report.withdrew and (self.refuge or self.battle.ambusher):
            fate.role = "withdrew"
            if self.refuge and fate.standing:
                self._tell(Withdrew, "P30", figures=fate.figures(fate.standing), refuge=self.refuge)
        elif report.withdrew or report.end == End.RESERVE:
            fate.role = "reserve"
        elif report.end == End.MELEE:
            fate.role = "melee"
        return fate

    def _force(self) -> Iterator[Fate]:
        return (fate for fate in self.fates if fate.with_force and fate.standing)

    def _destroy(self, fate: Fate, rule: str, why: Doom) -> None:
        self._tell(Destroyed, rule, figures=fate.figures(fate.standing), why=why)
        fate.standing = 0

    def _tell(self, kind: Callable[..., Event], rule: str, **fields: object) -> None:
        province, audience = self.battle.province, only(self.key)
        self.events.append(
            kind(rule=rule, audience=audience, side=self.key, province=province, **fields)
        )


class PointsParty(Party):
    """A force in points. Each army is followed as one regiment, with a figure for each point."""

    strength_to_hold = 1
    retreat_rule = "P52"

    def __post_init__(self) -> None:
        assert self.report.verdict is not None
        tolls = attrition_of(self.rules.attrition, self.battle, self.report.verdict, self.key)
        self.fates = []
        for key, army in sorted(self.battle.forces[self.key].items()):
            troop, toll = replace(army, cost=1, count=army.value), tolls[key]
            self.fates.append(
                fate := Fate(key, troop, RegimentReport(), "field", army.value - toll)
            )
            if toll:
                self._tell(Fell, "P52", figures=fate.figures(toll))

    @property
    def withdraws_after_draw(self) -> bool:
        must = self.rules.after_draw == "attacker_leaves" and self.key == self.battle.attacker
        return must or super().withdraws_after_draw

    def suffer_defeat(self, world: World) -> None:
        """A defeat costs nothing beyond its attrition."""
