"""Makes a map from a seed: land, terrain, names and fair starts."""

from campaign.readers.maps.generator.assemble import MIN_SIZE, generate_map

__all__ = ["MIN_SIZE", "generate_map"]
