"""The data folder: the embedded database, uploads, backups and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DATABASE_FILE = "voevoda.sqlite3"
KEY_FILE = "secret-key"


def data_folder() -> Path:
    return Path(os.environ.get("VOEVODA_DATA") or "voevoda-data").expanduser().resolve()


def open_data_folder() -> Path:
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder: {error.strerror}."
        ) from error
    return folder


def remove_if_unused(folder: Path) -> None:
    """Delete a data folder that was made for a command which then stored nothing."""
    if [path.name for path in folder.glob("*")] == [KEY_FILE]:
        (folder / KEY_FILE).unlink()
        folder.rmdir()


def secret_key(folder: Path) -> str:
    """The installation's key, made on first use. Processes that start together agree on it."""
    path = folder / KEY_FILE
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        key = path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the key in {path}: {error.strerror}.") from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it to have a new key made.")
    return key


def _write_once(path: Path, text: str) -> None:
    """Write a file atomically, readable by its owner alone. The first writer wins."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        os.link(draft, path)
    except FileExistsError:
        pass
    except OSError:  # a disk with no hard links, such as a memory stick
        if not path.exists():
            Path(draft).replace(path)
    finally:
        with suppress(FileNotFoundError):
            Path(draft).unlink()
