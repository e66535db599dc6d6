"""Sending and deleting stored uploads."""

from typing import Any

from django.db import models, transaction
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404


def send_file(file: FieldFile, *, download_as: str = "") -> FileResponse:
    """Send an upload as a picture, or with a name as a download. Content never sets the type."""
    try:
        content = file.open("rb")
    except (OSError, ValueError):
        raise Http404 from None
    response = FileResponse(
        content,
        content_type="application/octet-stream" if download_as else "image/webp",
        as_attachment=bool(download_as),
        filename=download_as or "picture.webp",
    )
    response["X-Content-Type-Options"] = "nosniff"
    return response


def discard_file(file: FieldFile) -> None:
    """Delete it from the disk once the transaction that let go of it commits."""
    if name := file.name:
        storage = file.storage
        transaction.on_commit(lambda: storage.delete(name))


def discard_files(instance: models.Model, **signal: Any) -> None:
    """For `post_delete`, which a cascade sends too."""
    for field in instance._meta.fields:
        if isinstance(field, models.FileField):
            discard_file(getattr(instance, field.name))
