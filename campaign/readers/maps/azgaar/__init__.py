"""The Full and PackCells JSON exports of Azgaar's Fantasy Map Generator."""

from campaign.readers.maps.azgaar.export import recognises, refuse_cells, without_grid
from campaign.readers.maps.azgaar.regions import read

__all__ = ["read", "recognises", "refuse_cells", "without_grid"]
