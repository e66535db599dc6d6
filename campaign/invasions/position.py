"""The values that an invasion stores as JSON, and the step that each position calls for."""

from dataclasses import dataclass, field

from django.db import models
from django.utils.translation import pgettext_lazy

from campaign.rules.dice import Roll
from campaign.rules.invasion import Ladder, MapBy, Outcome, Role
from campaign.rules.invasion.stages import CAPITAL
from campaign.rules.terrain import Terrain


class InvasionStep(models.TextChoices):
    GARRISONS = "garrisons", pgettext_lazy("invasion step", "Agreeing the garrisons")
    COUNTERATTACK = "counterattack", pgettext_lazy("invasion step", "Deciding on a counterattack")
    MAP = "map", pgettext_lazy("invasion step", "Picking the map")
    BATTLE = "battle", pgettext_lazy("invasion step", "Fighting the battle")
    OVER = "over", pgettext_lazy("invasion step", "Over")


CHOICES = (InvasionStep.GARRISONS, InvasionStep.COUNTERATTACK, InvasionStep.MAP)


@dataclass(frozen=True, kw_only=True)
class Ground:
    """A battlefield as it was picked, which outlives its row in the campaign's list."""

    key: str
    name: str
    terrain: Terrain
    fortress: bool = False
    crossings: bool = False
    lot: Roll | None = None


@dataclass(frozen=True)
class Proposal:
    by: Role
    garrisons: tuple[int, ...]


@dataclass(frozen=True)
class Position:
    """`maps` are by the ladder's `map_slot`. `holding`: the defender declined to counterattack."""

    ladder: Ladder
    maps: dict[int, Ground] = field(default_factory=dict)
    garrisons_agreed: bool = False
    proposal: Proposal | None = None
    holding: bool = False

    @property
    def ground(self) -> Ground | None:
        return self.maps.get(self.ladder.map_slot)

    @property
    def step(self) -> InvasionStep:
        if not self.ladder.running:
            return InvasionStep.OVER
        if self.ladder.is_series:
            return InvasionStep.BATTLE
        if self.ladder.stage == CAPITAL and not self.garrisons_agreed:
            return InvasionStep.GARRISONS
        if self.ladder.may_counterattack and not self.holding:
            return InvasionStep.COUNTERATTACK
        return InvasionStep.BATTLE if self.ground else InvasionStep.MAP

    @property
    def movers(self) -> tuple[Role, ...]:
        """Whose choice is awaited. Nobody picks the standard map."""
        match self.step:
            case InvasionStep.GARRISONS:
                return (opponent(self.proposal.by),) if self.proposal else tuple(Role)
            case InvasionStep.COUNTERATTACK:
                return (Role.DEFENDER,)
            case InvasionStep.MAP if self.ladder.map_by != MapBy.STANDARD:
                return (Role(self.ladder.map_by),)
        return ()


@dataclass(frozen=True, kw_only=True)
class Briefing:
    """Both parties get the same one, but for `role`: an invasion has no secrets."""

    invasion: str
    role: Role
    number: int
    ladder: Ladder
    ground: Ground | None  # a series has no maps
    terrain: str = ""

    @property
    def has_crossings(self) -> bool:
        return self.ground is not None and self.ground.crossings


@dataclass(frozen=True, kw_only=True)
class InvasionReport:
    outcome: Outcome
    minutes: int | None = None  # a series has no clock
    crossings_taken: bool = True
    breach: str = ""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    outcome: Outcome
    no_show: bool = False


def opponent(role: Role) -> Role:
    return Role.DEFENDER if role == Role.INVADER else Role.INVADER


def victor(ladder: Ladder, outcome: Outcome) -> Role | None:
    """I1: who has won a battle fought from this ladder, outright or tactically."""
    return ladder.may_hold if outcome == Outcome.TIME else Role(outcome)
