"""A club's own picture of its map."""

from campaign.core.pictures import Picture, redraw
from campaign.readers import limits
from campaign.readers.kinds import Kind, expecting

FORMATS = ("PNG", "JPEG", "WebP", "AVIF", "GIF", "BMP", "TIFF")
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".avif"),
    *(".gif", ".bmp", ".tif", ".tiff"),
)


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
