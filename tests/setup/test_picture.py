from io import BytesIO

import pillow_heif
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, PngImagePlugin

from campaign.core import uploads
from campaign.core.pictures import PHOTOGRAPH_SUFFIXES
from campaign.readers import limits
from campaign.rules.errors import RuleError
from campaign.setup.picture import read_picture


def saved(kind, mode="RGB", colour="red", size=(300, 200), **options):
    output = BytesIO()
    image = Image.new(mode, size, colour)
    if kind == "HEIF":  # Not through Pillow, so that it is the site that teaches Pillow to read it.
        pillow_heif.from_pillow(image).save(output, **options)
    else:
        image.save(output, kind, **options)
    return output.getvalue()


def redrawn(data):
    return Image.open(BytesIO(read_picture(data).data))


def test_a_photo_is_turned_upright_and_loses_everything_but_its_pixels():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "secret"
    picture = read_picture(saved("JPEG", exif=exif) + b"secret")
    assert (picture.width, picture.height) == (200, 300)
    assert Image.open(BytesIO(picture.data)).format == "WEBP"
    assert b"secret" not in picture.data


@pytest.mark.parametrize(("kind", "name"), [("HEIF", "IMG_1.HEIC"), ("AVIF", "photo.avif")])
def test_a_phones_photograph_is_read_upright_wherever_a_picture_is_taken(kind, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo = saved(kind, exif=exif.tobytes())
    upload = SimpleUploadedFile(name, photo)
    assert uploads.suffix_of(upload) in PHOTOGRAPH_SUFFIXES
    for picture in (redrawn(photo), Image.open(uploads.redrawn(upload))):
        assert picture.size == (200, 300)
        assert picture.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=8)
    for cut in (30, len(photo) // 2):
        with pytest.raises(RuleError, match="damaged"):
            read_picture(photo[:cut])


def test_transparency_and_sixteen_bit_greys_survive():
    assert redrawn(saved("PNG", "RGBA", (0, 0, 0, 0))).getpixel((0, 0))[3] == 0
    assert redrawn(saved("PNG", "I;16", 32896)).getpixel((0, 0))[0] == pytest.approx(128, abs=3)


def test_a_long_picture_is_scaled_down(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_SIDE", 150)
    assert redrawn(saved("PNG")).size == (150, 100)


@pytest.mark.parametrize("data", [b"<html>", saved("PNG")[:200]], ids=len)
def test_what_is_not_a_whole_picture_is_refused(data):
    with pytest.raises(RuleError, match="not a PNG"):
        read_picture(data)


@pytest.mark.parametrize(("size", "cause"), [((8000, 7000), "million"), ((50, 500), "too small")])
def test_limits_on_pixels(size, cause):
    with pytest.raises(RuleError, match=cause):
        read_picture(saved("PNG", "1", 0, size))


def with_metadata(megabytes):
    chunks = PngImagePlugin.PngInfo()
    chunks.add_itxt("XML:com.adobe.xmp", "x" * megabytes * 2**20, zip=True)
    return saved("PNG", pnginfo=chunks, icc_profile=bytes(2 * 2**20))


def test_a_png_with_much_metadata_is_not_called_damaged():
    assert redrawn(with_metadata(2)).size == (300, 200)
    with pytest.raises(RuleError, match="32 MB of metadata"):
        read_picture(with_metadata(33))
