"""The kinds of land. They colour the map and suggest an invasion's battlefields."""

from enum import StrEnum


class Terrain(StrEnum):
    PLAINS = "plains"
    FOREST = "forest"
    HILLS = "hills"
    MOUNTAINS = "mountains"
    RIVER = "river"
    MARSH = "marsh"
    DESERT = "desert"
    TUNDRA = "tundra"
