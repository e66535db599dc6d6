"""The Full JSON export of Azgaar's Fantasy Map Generator."""

from campaign.setup.maps.azgaar.export import recognises
from campaign.setup.maps.azgaar.regions import read

__all__ = ["read", "recognises"]
