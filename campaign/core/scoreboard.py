"""What a rule system tells the standings and the gazette."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.core.models import Side
from campaign.rules.score import ScoreFor


class GamePoints(NamedTuple):
    win: int = 3
    draw: int = 1
    loss: int = 0

    @classmethod
    def of(cls, house: ScoreFor) -> "GamePoints":
        """Where games score nothing for sides, players still need a scale."""
        return cls(house.win, house.draw, house.loss) if house else cls()


@dataclass(frozen=True, kw_only=True)
class Scoreboard:
    """Numbers by a side's key, for those sides of which a view tells the whole truth."""

    # None where the rules keep no score, so that games and awards make it up.
    scores: Mapping[str, int] | None = None
    # What ranks the sides ahead of their scores, and what parts equal scores.
    leads: Mapping[str, int] = field(default_factory=dict)
    tie_breaks: Mapping[str, int] = field(default_factory=dict)
    # Further columns of the table, each under its heading.
    columns: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    game_points: GamePoints = field(default_factory=GamePoints)


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """Stands in for a view in a campaign without turns. Sides and provinces are keys."""

    owners: dict[str, str] = field(default_factory=dict)
    contested: tuple[str, ...] = ()
    scores: dict[str, int] = field(default_factory=dict)
    wins: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Front:
    """A struggle of many battles that everybody knows of, such as an invasion."""

    place: str
    sides: Sequence[Side]  # the attacker first
    state: str
    url: str
    public_url: str  # empty unless it has a page that needs no sign-in
