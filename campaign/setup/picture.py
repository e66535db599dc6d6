"""A club's own picture of its map."""

from campaign.core.pictures import Picture, redraw
from campaign.readers import limits


def read_picture(data: bytes) -> Picture:
    limits.check_size(data, limits.PICTURE_BYTES)
    return redraw(
        data,
        formats=("PNG", "JPEG", "WebP", "GIF", "BMP", "TIFF"),
        most_pixels=limits.PICTURE_PIXELS,
        longest_side=limits.PICTURE_SIDE,
        shortest_side=100,
    )
