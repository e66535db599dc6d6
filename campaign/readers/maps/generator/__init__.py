"""Makes a map from a seed: land, terrain, names and fair starts."""

from campaign.readers.maps.generator.assemble import MAX_SIDES, MAX_SIZE, MIN_SIZE, generate_map

__all__ = ["MAX_SIDES", "MAX_SIZE", "MIN_SIZE", "generate_map"]
