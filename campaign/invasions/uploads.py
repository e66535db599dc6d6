"""What may be uploaded, how often, and how it is sent back. docs/invasions.md has the figures."""

from pathlib import PurePath
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db import models
from django.utils.translation import gettext as _

from campaign.core import pictures, rates
from campaign.core.files import discard_file
from campaign.core.models import Membership
from campaign.core.refusals import Refusal

MEGABYTE = 1024 * 1024
MOST_MEGABYTES = 10
MOST_MEGAPIXELS = 36
LONGEST_SIDE = 2560
FILES_A_PARTY = 6

PICTURE_SUFFIXES = pictures.PHOTOGRAPH_SUFFIXES
REPLAY_SUFFIXES = (
    *(".zip", ".7z", ".rar", ".rec", ".rep", ".replay", ".sav"),
    *(".aoe2record", ".mgx", ".mgz", ".sc2replay", ".w3g"),
)


def limits() -> dict[str, Any]:
    """Slots for the texts that state the limits."""
    return {
        "size": MOST_MEGABYTES,
        "files": FILES_A_PARTY,
        "rate": rates.UPLOADS_AN_HOUR,
        "replays": " ".join(REPLAY_SUFFIXES),
    }


def admit(seat: Membership, upload: UploadedFile) -> None:
    """Count an upload against its sender's hour, and check its size."""
    rates.count_upload(seat.user_id)
    if (upload.size or 0) > MOST_MEGABYTES * MEGABYTE:
        raise Refusal(_("The file is larger than %(limit)s MB.") % {"limit": MOST_MEGABYTES})


def suffix_of(upload: UploadedFile) -> str:
    return PurePath(upload.name or "").suffix.lower()


def redrawn(upload: UploadedFile) -> "ContentFile[bytes]":
    picture = pictures.redraw(
        upload.read(),
        formats=pictures.PHOTOGRAPHS,
        most_pixels=MOST_MEGAPIXELS * 1_000_000,
        longest_side=LONGEST_SIDE,
    )
    return ContentFile(picture.data, name="picture.webp")


def discard_files(instance: models.Model, **signal: Any) -> None:
    for field in instance._meta.fields:
        if isinstance(field, models.FileField):
            discard_file(getattr(instance, field.name))
