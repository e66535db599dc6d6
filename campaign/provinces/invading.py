"""Where a province war meets the invasion tracker (I15)."""

from campaign.core.models import Turn
from campaign.rules import provinces as rules
from campaign.rules.invasion import Status


def open_invasions(turn: Turn, progress: rules.TurnInProgress) -> None:
    pass


def statuses(turn: Turn) -> dict[str, Status]:
    return {}
