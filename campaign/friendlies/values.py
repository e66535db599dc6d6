"""The JSON of a friendly's battle."""

from dataclasses import dataclass
from typing import Literal

# The keys of its two parties, which may be of one side or of none.
Role = Literal["host", "guest"]


@dataclass(frozen=True)
class Briefing:
    role: Role


@dataclass(frozen=True)
class Score:
    """A report, or a master's verdict. A draw has no winner."""

    winner: Role | None
