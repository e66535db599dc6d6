"""The rules' adjustments after an amended report, with their slots filled with names."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.core.rulesets import Change
from campaign.rules.adjusting import Adjustment

# For each kind of Slot, the function that puts its value in words.
SlotWording = Mapping[str, Callable[[Any], str]]


def change_of(adjustment: Adjustment, wording: SlotWording) -> Change:
    params = {name: wording[slot.kind](slot.value) for name, slot in adjustment.slots.items()}
    return Change(
        adjustment.template, params, adjustment.sides, adjustment.remark, adjustment.applies
    )
