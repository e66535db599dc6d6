"""The public map: as SVG for pages, and as PNG for link previews and chat."""

from campaign.gazette.pictures.posters import poster_of, preview_of
from campaign.gazette.pictures.raster import png_of

__all__ = ["png_of", "poster_of", "preview_of"]
