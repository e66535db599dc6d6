"""A club's own picture of its map."""

from campaign.core.pictures import PHOTOGRAPH_SUFFIXES, PHOTOGRAPHS, Picture, redraw
from campaign.readers import limits
from campaign.readers.kinds import Kind, expecting

FORMATS = (*PHOTOGRAPHS, "GIF", "BMP", "TIFF")
SUFFIXES = (*PHOTOGRAPH_SUFFIXES, ".gif", ".bmp", ".tif", ".tiff")


def read_picture(data: bytes) -> Picture:
    with expecting(data, Kind.PICTURE):
        limits.check_size(data, limits.PICTURE_BYTES)
        return redraw(
            data,
            formats=FORMATS,
            most_pixels=limits.PICTURE_PIXELS,
            longest_side=limits.PICTURE_SIDE,
            shortest_side=100,
        )
