"""The Full JSON export of Azgaar's Fantasy Map Generator."""

from campaign.readers.maps.azgaar.export import recognises
from campaign.readers.maps.azgaar.regions import read

__all__ = ["read", "recognises"]
