from campaign.orders.actions.upkeep import copy_as_drafts, write_whole_sheet
from campaign.orders.actions.writing import (
    Breaks,
    Overwrites,
    Saved,
    give_order,
    recruit,
    regroup,
    rename_army,
    set_ready,
    undo,
)

__all__ = [
    "Breaks",
    "Overwrites",
    "Saved",
    "copy_as_drafts",
    "give_order",
    "recruit",
    "regroup",
    "rename_army",
    "set_ready",
    "undo",
    "write_whole_sheet",
]
