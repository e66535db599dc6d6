"""What all scenarios share, and the way from one to its ruleset."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Literal

from pydantic import ConfigDict, field_validator

from campaign.rules.dice import Dice
from campaign.rules.document import MAX_BYTES, read
from campaign.rules.errors import gettext_noop
from campaign.rules.schema import Invalid, Model, Positive, Text, parse

__all__ = ["FORMAT", "MAX_BYTES", "Scenario", "parse", "read", "replay", "ruleset_of", "turn_dice"]

FORMAT = 1

# The rule systems. Each is the package of that name in `campaign.rules`, with a `replay` module.
RulesetName = Literal["provinces", "invasion", "grid"]


class Scenario(Model):
    """The keys that every scenario has. Each ruleset's scenario adds its own."""

    ruleset: RulesetName
    format: Positive = FORMAT
    name: Text = ""
    seed: Text = ""
    expect: Any = None

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        if version > FORMAT:
            text = gettext_noop(
                "The file has format %(found)s; this version reads up to %(known)s."
            )
            raise Invalid(text, found=version, known=FORMAT)
        return version


class _Header(Scenario):
    model_config = ConfigDict(extra="ignore")


def ruleset_of(document: object) -> str:
    return parse(_Header, document).ruleset


def replay(document: Mapping[str, Any]) -> dict[str, Any]:
    """Play a scenario of any ruleset, and give the position that it leads to as JSON data."""
    ruleset = import_module(f"campaign.rules.{ruleset_of(document)}.replay")
    position: dict[str, Any] = ruleset.replay(document)
    return position


def turn_dice(seed: str, turn: int, fixed: Mapping[str, int]) -> Dice:
    """Dice have the same names every turn, so each turn (from 1) needs a seed of its own."""
    return Dice(f"{seed}/{turn}", fixed)
