"""A backup is one zip file: a manifest, the database, the uploads and the generated key."""

import os
import shutil
import tempfile
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import FileField
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from campaign.hosting.backups.databases import current_database
from campaign.hosting.folders import DATABASE_FILE, KEY_FILE

FORMAT = 1
MANIFEST = "manifest.json"
UPLOADS = "uploads"


class Manifest(BaseModel):
    format: int
    made_at: datetime
    database: str
    migrations: list[tuple[str, str]]


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationLoader(connection).applied_migrations)


def site_exists() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False  # asking the database would create it
    return bool(applied_migrations())


def require_uploads() -> None:
    """Refuse a data folder that lacks the site's uploads: DATABASE_URL works from any folder."""
    if not Path(settings.MEDIA_ROOT).is_dir() and _names_an_upload():
        raise CommandError(
            f"The site has uploads, and they are not in {settings.MEDIA_ROOT}. Name its data "
            "folder with --data. If they are lost for good, make that folder, empty."
        )


def _names_an_upload() -> bool:
    for model in apps.get_models():
        for field in model._meta.fields:
            if isinstance(field, FileField):
                with suppress(DatabaseError):  # the database may be older than the program
                    if model._base_manager.filter(**{f"{field.name}__gt": ""}).exists():
                        return True
    return False


def new_path(label: str, folder: Path | None = None) -> Path:
    """A dated name that no file has yet, by default among the data folder's backups."""
    if folder is None:
        folder = settings.DATA_DIR / "backups"
        folder.mkdir(exist_ok=True)
        _hand_over(folder)
    stem = f"{label}-{timezone.now():%Y-%m-%d-%H%M%S}"
    earlier = len(list(folder.glob(f"{stem}*")))
    return folder / (f"{stem}-{earlier + 1}.zip" if earlier else f"{stem}.zip")


def back_up(target: Path) -> Path:
    database = current_database()
    manifest = Manifest(
        format=FORMAT,
        made_at=timezone.now(),
        database=connection.display_name,
        migrations=applied_migrations(),
    )
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
        dump, draft = Path(scratch, database.file_name), Path(scratch, "draft.zip")
        database.dump(dump)
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json())
            archive.write(dump, database.file_name)
            # After the database, so that every file that a row names is already there.
            for name, path in _files().items():
                with suppress(FileNotFoundError):
                    archive.write(path, name)
        draft.chmod(0o600)  # it holds every secret of every campaign
        _hand_over(draft)
        draft.replace(target)
    return target


def _files() -> dict[str, Path]:
    media = Path(settings.MEDIA_ROOT)
    uploads = {f"{UPLOADS}/{path.relative_to(media).as_posix()}": path for path in media.rglob("*")}
    return {KEY_FILE: settings.DATA_DIR / KEY_FILE, **uploads}


def examine(source: Path) -> Manifest:
    """The manifest of a backup that is whole and that this installation can restore."""
    try:
        with ZipFile(source) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            damaged = archive.testzip()
            names = archive.namelist()
    except (BadZipFile, KeyError, ValidationError, zlib.error, EOFError) as error:
        raise CommandError(f"{source} is not a Voevoda backup, or is damaged.") from error
    if manifest.database != connection.display_name:
        raise CommandError(
            f"{source} is a backup of {manifest.database}, "
            f"and this site runs on {connection.display_name}."
        )
    if damaged or current_database().file_name not in names:
        raise CommandError(f"{source} is damaged: {damaged or 'the database'} cannot be read.")
    unknown = set(manifest.migrations) - MigrationLoader(None).disk_migrations.keys()
    if unknown or manifest.format != FORMAT:
        raise CommandError(f"{source} was made by a newer Voevoda. Upgrade this one first.")
    return manifest


def restore(source: Path) -> None:
    """Files are unpacked first and moved in last, so a failure leaves the site as it was."""
    database = current_database()
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch:
        unpacked = Path(scratch)
        with ZipFile(source) as archive:
            archive.extractall(unpacked)
        database.load(unpacked / database.file_name)
        _move_in(unpacked)
    connection.close()
    call_command("migrate", back_up=False, interactive=False, verbosity=0)
    cache.clear()


def _move_in(unpacked: Path) -> None:
    """Move the files one by one, as the uploads' folder may be a link or a mounted disk."""
    media, uploads = Path(settings.MEDIA_ROOT), unpacked / UPLOADS
    stale = {path for path in media.rglob("*") if path.is_file()}
    for path in [uploads, *sorted(uploads.rglob("*"))]:
        place = media / path.relative_to(uploads)
        if path.is_dir():
            place.mkdir(exist_ok=True)
        elif path.is_file():
            shutil.move(path, place)
        stale.discard(place)
        _hand_over(place)
    for path in stale:
        path.unlink(missing_ok=True)
    if (key := unpacked / KEY_FILE).exists():
        key.chmod(0o600)
        _hand_over(key)
        key.replace(settings.DATA_DIR / KEY_FILE)
    _hand_over(settings.DATA_DIR / DATABASE_FILE)


def _hand_over(path: Path) -> None:
    """Give what root made to the data folder's owner, or the site could not use it."""
    if hasattr(os, "geteuid") and os.geteuid() == 0 and path.is_relative_to(settings.DATA_DIR):
        folder = settings.DATA_DIR.stat()
        with suppress(OSError):  # not every disk has owners
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)
