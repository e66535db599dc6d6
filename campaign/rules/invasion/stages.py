"""The ladder's table of stages and the words that describe it."""

from dataclasses import dataclass
from enum import StrEnum

from campaign.rules.errors import gettext_noop


class Role(StrEnum):
    INVADER = "invader"
    DEFENDER = "defender"


class MapBy(StrEnum):
    INVADER = "invader"
    DEFENDER = "defender"
    STANDARD = "standard"


class Mode(StrEnum):
    ASSAULT = "assault"
    MEETING = "meeting"
    GENERAL = "general"
    RETURN = "return"
    GARRISON = "garrison"


class Outcome(StrEnum):
    INVADER = "invader"
    DEFENDER = "defender"
    TIME = "time"


class Status(StrEnum):
    RUNNING = "running"
    CONQUERED = "conquered"
    EXPELLED = "expelled"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    map_by: MapBy
    mode: Mode = Mode.ASSAULT
    fortress: bool = False


BORDER, SCREEN, SCREEN_HELD, LAST_SCREEN, CAPITAL = 1, 4, 5, 8, 11

STAGES = {
    1: Stage(gettext_noop("Invasion"), MapBy.INVADER),
    2: Stage(gettext_noop("Border fortress"), MapBy.INVADER, fortress=True),
    3: Stage(gettext_noop("Meeting battle"), MapBy.STANDARD, Mode.MEETING),
    4: Stage(gettext_noop("Screen"), MapBy.DEFENDER),
    5: Stage(gettext_noop("Battle for the screen"), MapBy.DEFENDER),
    6: Stage(gettext_noop("Further advance"), MapBy.INVADER),
    7: Stage(gettext_noop("Second meeting battle"), MapBy.STANDARD, Mode.MEETING),
    8: Stage(gettext_noop("Last screen"), MapBy.DEFENDER),
    9: Stage(gettext_noop("Advance on the capital"), MapBy.INVADER),
    10: Stage(gettext_noop("Last fortress"), MapBy.DEFENDER, fortress=True),
    11: Stage(gettext_noop("Capital"), MapBy.DEFENDER, fortress=True),
}

LINE = tuple(number for number in STAGES if number != SCREEN_HELD)

# In a mode that is not listed both must attack.
HOLDERS = {Mode.ASSAULT: Role.DEFENDER, Mode.GARRISON: Role.INVADER}

MINUTES, FORTRESS_MINUTES = 120, 90


def slot(stage: int) -> int:
    """The stage whose map, and whose place in the line, this one has."""
    return SCREEN if stage == SCREEN_HELD else stage


def next_stage(stage: int) -> int:
    return LINE[LINE.index(slot(stage)) + 1]


def previous_stage(stage: int) -> int:
    return LINE[LINE.index(slot(stage)) - 1]
