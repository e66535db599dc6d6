"""The invasion's part of the scenario format. A province war uses its battles too."""

from typing import Annotated, Literal

from pydantic import model_validator

from campaign.rules.errors import gettext_noop
from campaign.rules.events import Event
from campaign.rules.house_rules import scenario_keys
from campaign.rules.invasion import ladder as moves
from campaign.rules.invasion.house_rules import Rules
from campaign.rules.invasion.state import Ladder
from campaign.rules.scenario import Scenario
from campaign.rules.schema import Flag, Invalid, Model

_GIVING_UP = {"concede": moves.concede, "surrender": moves.surrender}


class BattleEntry(Model):
    """One item of `battles`. A bare word is its outcome."""

    outcome: Literal["invader", "defender", "time", "concede", "surrender"]
    counterattack: Flag = False
    crossings_taken: Flag = True

    @model_validator(mode="before")
    @classmethod
    def _from_word(cls, data: object) -> object:
        return {"outcome": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _fought_if_detailed(self) -> "BattleEntry":
        if self.outcome in _GIVING_UP and (self.counterattack or not self.crossings_taken):
            raise Invalid(gettext_noop("Giving up is not a battle, and takes no other keys."))
        return self

    def play(self, ladder: Ladder) -> moves.Step:
        if self.outcome in _GIVING_UP:
            return _GIVING_UP[self.outcome](ladder)
        declared: tuple[Event, ...] = ()
        if self.counterattack:
            ladder, declared = moves.declare_counterattack(ladder)
        ladder, fought = moves.advance(ladder, self.outcome, crossings_taken=self.crossings_taken)
        return ladder, declared + fought


class InvasionScenario(Scenario):
    rules: Annotated[Rules, scenario_keys(Rules)] = Rules()
    battles: tuple[BattleEntry, ...] = ()
