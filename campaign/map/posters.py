"""What a map needs to stand as a file by itself."""

from base64 import b64encode

from campaign.core.models import Campaign
from campaign.map.drawing import Board, Geography
from campaign.map.facts import MapFacts


def ground_of(campaign: Campaign, map_facts: MapFacts) -> Board | Geography:
    """The land, with the master's picture inside it if he gave one."""
    if not map_facts.picture_url:
        return map_facts.board
    try:
        with campaign.atlas.picture.open() as file:
            picture = b64encode(file.read()).decode()
    except FileNotFoundError:
        return map_facts.board
    return map_facts.geography(f"data:image/webp;base64,{picture}")
