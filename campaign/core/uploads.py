"""What a member may upload, and how often."""

from pathlib import PurePath
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from campaign.core import pictures, rates
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.readers.limits import MEGABYTE

MOST_MEGABYTES = 10
MOST_MEGAPIXELS = 36
LONGEST_SIDE = 2560


def limits() -> dict[str, Any]:
    """Slots for the texts that state the limits."""
    return {"size": MOST_MEGABYTES, "rate": rates.UPLOADS_AN_HOUR}


def admit(seat: Membership, upload: UploadedFile) -> None:
    """Count an upload against its sender's hour, and check its size."""
    rates.count_upload(seat.user_id)
    if (upload.size or 0) > MOST_MEGABYTES * MEGABYTE:
        raise Refusal(_("The file is larger than %(limit)s MB.") % {"limit": MOST_MEGABYTES})


def suffix_of(upload: UploadedFile) -> str:
    return PurePath(upload.name or "").suffix.lower()


def redrawn(upload: UploadedFile, longest_side: int = LONGEST_SIDE) -> "ContentFile[bytes]":
    picture = pictures.redraw(
        upload.read(),
        formats=pictures.PHOTOGRAPHS,
        most_pixels=MOST_MEGAPIXELS * 1_000_000,
        longest_side=longest_side,
    )
    return ContentFile(picture.data, name="picture.webp")
