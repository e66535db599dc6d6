from collections.abc import Mapping
from typing import Any

from campaign.core.models import Turn
from campaign.core.rulesets import turn_ruleset_of
from campaign.history.models import Tally


def store_tallies(turn: Turn, views: Mapping[str, Any]) -> None:
    """Charts have a point between turns, and none in the middle of one."""
    if turn.phase == Turn.Phase.BATTLES:
        return
    played = turn.number if turn.phase == Turn.Phase.CLOSED else turn.number - 1
    figures = turn_ruleset_of(turn.campaign).figures(turn.campaign, views)
    Tally.objects.bulk_create(
        (
            Tally(turn=turn, played=played, audience=key, figures=own)
            for key, own in figures.items()
        ),
        update_conflicts=True,
        unique_fields=["turn", "audience", "played"],
        update_fields=["figures"],
    )
