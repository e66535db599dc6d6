"""Uploaded pictures are redrawn, so that only their pixels reach the site."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageOps, PngImagePlugin

from campaign.rules.errors import RuleError, gettext_noop

# What cameras, phones and screenshots give. Every place that takes a picture takes these.
PHOTOGRAPHS = ("PNG", "JPEG", "WebP", "HEIC", "AVIF")
PHOTOGRAPH_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".avif")

_PILLOW_NAMES = {"WebP": "WEBP", "HEIC": "HEIF"}
_MOST_METADATA_MB = 32

# Pillow stops at 1 MB, which an editor's history or a colour profile can pass.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = _MOST_METADATA_MB * 2**20


@dataclass(frozen=True)
class Picture:
    data: bytes
    width: int
    height: int


def redraw(
    data: bytes,
    *,
    formats: Sequence[str],
    most_pixels: int,
    longest_side: int,
    shortest_side: int = 1,
) -> Picture:
    """An upright WebP without metadata. A longer one is scaled down, and a shorter one refused."""
    from pillow_heif import register_heif_opener  # It takes megabytes, and is seldom needed.

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    readers = [_PILLOW_NAMES.get(name, name) for name in formats]
    try:
        with Image.open(BytesIO(data), formats=readers) as source:
            _check_size(source, most_pixels, shortest_side)
            image = _eight_bit(ImageOps.exif_transpose(source))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise _too_large(most_pixels) from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        if "MAX_TEXT" in str(error):
            text = gettext_noop("The picture has over %(limit)s MB of metadata. Save it without.")
            raise RuleError(text, limit=_MOST_METADATA_MB) from error
        raise RuleError(
            gettext_noop("This is not a %(formats)s or %(last)s picture, or it is damaged."),
            formats=", ".join(formats[:-1]),
            last=formats[-1],
        ) from error
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    image.info = {}
    output = BytesIO()
    image.save(output, "WEBP", quality=88, method=3)
    return Picture(output.getvalue(), image.width, image.height)


def _check_size(image: Image.Image, most_pixels: int, shortest_side: int) -> None:
    if image.width * image.height > most_pixels:
        raise _too_large(most_pixels)
    if min(image.size) < shortest_side:
        raise RuleError(
            gettext_noop("The picture is too small: each side needs at least %(limit)s pixels."),
            limit=shortest_side,
        )


def _too_large(most_pixels: int) -> RuleError:
    return RuleError(
        gettext_noop("The picture has more than %(limit)s million pixels."),
        limit=most_pixels // 1_000_000,
    )


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # A plain conversion would clip a 16-bit scan to white.
        image = image.convert("I").point(lambda value: value / 257)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
