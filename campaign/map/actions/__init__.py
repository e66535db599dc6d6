"""Writing a map and what stands on it. Call these under the campaign's lock."""

from campaign.map.actions.land import revise, store_draft, store_map, store_owners
from campaign.map.actions.troops import store_armies
from campaign.map.actions.words import store_words

__all__ = ["revise", "store_armies", "store_draft", "store_map", "store_owners", "store_words"]
