"""What a rule system's `adjust` reports, when an amended report is carried into today."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Slot:
    """A value that the site puts in words, such as `Slot("side", "red")` for the side's name."""

    kind: str
    value: object


@dataclass(frozen=True)
class Adjustment:
    """One thing that an amended report changes, and the sides that may be told of it.

    `template` and `remark` are `gettext_noop` texts that share `slots`. The remark says why the
    change does not apply today, or applies only in part.
    """

    template: str
    slots: Mapping[str, Slot]
    sides: tuple[str, ...]
    remark: str = ""
    applies: bool = True
