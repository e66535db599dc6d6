"""Where an invasion stands, and the terms of its next battle."""

from dataclasses import dataclass, field
from typing import Any

from campaign.rules.invasion import stages
from campaign.rules.invasion.house_rules import Rules
from campaign.rules.invasion.stages import MapBy, Mode, Role, Status


@dataclass(frozen=True, slots=True)
class Ladder:
    """Where an invasion stands.

    `stage` and `mode` are the next battle's; after the end, the last one's. A series (I16) never
    moves them, and counts wins instead.
    """

    rules: Rules = field(default_factory=Rules)
    status: Status = Status.RUNNING
    stage: int = stages.BORDER
    mode: Mode = Mode.ASSAULT
    may_counterattack: bool = False
    siege_days: int = 0
    holds: int = 0  # of the present garrison
    repeats: int = 0  # of the present map, since the war came to it
    invader_wins: int = 0
    defender_wins: int = 0

    @property
    def is_series(self) -> bool:
        return self.rules.series is not None

    @property
    def wins(self) -> dict[Role, int]:
        return {Role.INVADER: self.invader_wins, Role.DEFENDER: self.defender_wins}

    @property
    def running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def winner(self) -> Role | None:
        if self.running:
            return None
        return Role.INVADER if self.status == Status.CONQUERED else Role.DEFENDER

    @property
    def map_slot(self) -> int:
        """I12: the stage under which this battle's map is kept."""
        return stages.slot(self.stage)

    @property
    def map_by(self) -> MapBy:
        return stages.STAGES[self.stage].map_by

    @property
    def fortress(self) -> bool:
        if self.stage == stages.CAPITAL:
            return self.rules.capital_fortress
        return stages.STAGES[self.stage].fortress

    @property
    def may_hold(self) -> Role | None:
        """I1: for whom running out of time is a tactical victory."""
        return None if self.is_series else stages.HOLDERS.get(self.mode)

    @property
    def must_attack(self) -> tuple[Role, ...]:
        return tuple(role for role in Role if role != self.may_hold)

    @property
    def minutes(self) -> int:
        return time_limit(self.mode, fortress=self.fortress)


def time_limit(mode: Mode, *, fortress: bool) -> int:
    """I3: the minutes that a battle may last."""
    return stages.FORTRESS_MINUTES if fortress and mode in stages.HOLDERS else stages.MINUTES


def summary(ladder: Ladder) -> dict[str, Any]:
    """The keys that `voevoda replay` prints. After the end there is no next battle."""
    if ladder.is_series:
        wins = {role.value: count for role, count in ladder.wins.items()}
        return {"status": ladder.status.value, "wins": wins}
    battle = {
        "stage": ladder.stage,
        "mode": ladder.mode.value,
        "minutes": ladder.minutes,
        "map_by": ladder.map_by.value,
    }
    return {
        "status": ladder.status.value,
        **(battle if ladder.running else dict.fromkeys(battle)),
        "siege_days": ladder.siege_days if ladder.running else 0,
        "may_counterattack": ladder.may_counterattack,
    }
