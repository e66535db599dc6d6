"""A club's own picture of its map, redrawn so that only its pixels reach the site."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageOps

from campaign.rules.errors import RuleError, gettext_noop
from campaign.setup import limits

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_SHORTEST_SIDE = 100


@dataclass(frozen=True)
class Picture:
    data: bytes
    width: int
    height: int
    content_type: str = "image/webp"
    extension: str = "webp"


def read_picture(data: bytes) -> Picture:
    """An upright WebP without metadata."""
    limits.check_size(data, limits.PICTURE_BYTES)
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as source:
            _check_pixels(*source.size)
            image = _eight_bit(ImageOps.exif_transpose(source))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise _too_large() from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise RuleError(
            gettext_noop("This is not a PNG, JPEG, WebP, GIF, BMP or TIFF picture, or is damaged.")
        ) from error
    image.thumbnail((limits.PICTURE_SIDE, limits.PICTURE_SIDE), Image.Resampling.LANCZOS)
    image.info = {}
    output = BytesIO()
    image.save(output, "WEBP", quality=88, method=3)
    return Picture(output.getvalue(), image.width, image.height)


def _check_pixels(width: int, height: int) -> None:
    if width * height > limits.PICTURE_PIXELS:
        raise _too_large()
    if min(width, height) < _SHORTEST_SIDE:
        raise RuleError(
            gettext_noop("The picture is too small: each side needs at least %(limit)s pixels."),
            limit=_SHORTEST_SIDE,
        )


def _too_large() -> RuleError:
    return RuleError(
        gettext_noop("The picture has more than %(limit)s million pixels."),
        limit=limits.PICTURE_PIXELS // 1_000_000,
    )


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # A plain conversion would clip a 16-bit scan to white.
        image = image.convert("I").point(lambda value: value / 257)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
