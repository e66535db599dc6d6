"""What happens on the ladder. An invasion is public."""

from dataclasses import dataclass

from campaign.rules.events import Event
from campaign.rules.invasion.stages import Outcome, Status
from campaign.rules.invasion.state import Ladder


@dataclass(frozen=True, kw_only=True)
class CounterattackDeclared(Event, kind="invasion.counterattack_declared"):
    stage: int


@dataclass(frozen=True, kw_only=True)
class Fought(Event, kind="invasion.fought"):
    """A battle of the ladder was fought.

    `outcome` is what counted; it differs from `reported` where crossings were not taken.
    """

    reported: Outcome
    outcome: Outcome
    before: Ladder
    after: Ladder


@dataclass(frozen=True, kw_only=True)
class Ended(Event, kind="invasion.ended"):
    status: Status
    stage: int
