"""What the gazette needs of a province war: its numbers, and its map as a file."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.core.scoreboard import GamePoints, Scoreboard
from campaign.map.facts import map_facts_of
from campaign.map.world import rules_of
from campaign.provinces.images import image_of
from campaign.provinces.sight import Sight
from campaign.rules import codec
from campaign.rules import provinces as rules


def scoreboard(campaign: Campaign, view: Mapping[str, Any]) -> Scoreboard:
    knows_every_owner = view["owners"].keys() >= map_facts_of(campaign).provinces.keys()
    known = campaign.sides.values_list("key", flat=True) if knows_every_owner else view["sides"]
    held = Counter(view["owners"].values())
    provinces = {side: held[side] for side in known}
    # A view from before score was kept has none, and then a province was all that scored.
    scores = view.get("scores") or provinces
    if len(scores) > 1:  # Then none is hidden, and a side that is missing had yet to join.
        scores = dict.fromkeys(known, 0) | scores
    return Scoreboard(
        scores=scores,
        columns={_("Provinces"): provinces},
        game_points=GamePoints.of(rules_of(campaign).score_for),
    )


def poster(campaign: Campaign, view: Any, title: str) -> str:
    """Armies go unnamed: a name is today's, even on an old map."""
    return image_of(Sight(campaign, codec.load(rules.View, view)), title, army_names={})
