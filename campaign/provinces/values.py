"""What the site stores of a turn besides the rules' own values."""

from dataclasses import dataclass, field

from campaign.rules import provinces as rules
from campaign.rules.invasion import Status
from campaign.rules.score import Game


@dataclass(frozen=True, kw_only=True)
class Unseen:
    """The fields of a State that have no rows for a master to edit."""

    memory: dict[str, rules.Memory] = field(default_factory=dict)
    carried: dict[str, rules.Battle] = field(default_factory=dict)
    invasions: dict[str, rules.Invasion] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Movement:
    """A turn in progress without its state, which a master may edit before the aftermath."""

    scouts: dict[str, rules.Detachment]
    came_from: dict[str, str]
    battles: dict[str, rules.Battle]
    opened_invasions: tuple[str, ...]
    gifts: dict[str, tuple[rules.Gift, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, turn: rules.TurnInProgress) -> "Movement":
        return cls(
            scouts=turn.scouts,
            came_from=turn.came_from,
            battles=turn.battles,
            opened_invasions=turn.opened_invasions,
            gifts=turn.gifts,
        )

    def upon(self, state: rules.State) -> rules.TurnInProgress:
        return rules.TurnInProgress(state=state, **vars(self))


@dataclass(frozen=True, kw_only=True)
class Results:
    """All that the aftermath is told, by province. An ambush of None commits everyone."""

    ambushes: dict[str, dict[str, int] | None] = field(default_factory=dict)
    reports: dict[str, rules.ProvinceReport] = field(default_factory=dict)
    carried: tuple[str, ...] = ()
    invasions: dict[str, Status] = field(default_factory=dict)
    invasion_games: tuple[Game, ...] = ()
    invasion_refuges: dict[str, dict[str, str]] = field(default_factory=dict)
    dealings: rules.Dealings = field(default_factory=rules.Dealings)
    prizes: dict[str, int] = field(default_factory=dict)  # by side
