"""Static files, compressed and named after their content so that browsers keep them for good."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    manifest_strict = False
    # Otherwise a module that is both linked and imported would run twice, under two names.
    support_js_module_import_aggregation = True

    def hashed_name(self, name: str, content: Any = None, filename: str | None = None) -> str:
        """A file that was not collected keeps its plain name, and is served from its source."""
        try:
            return str(super().hashed_name(name, content, filename))
        except ValueError:
            return name


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / ".sources"
    current = _fingerprint()
    if not stamp.exists() or stamp.read_text() != current:
        call_command("collectstatic", interactive=False, clear=False, verbosity=0)
        stamp.write_text(current)


def _fingerprint() -> str:
    files = sorted(
        Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list([])
    )
    digest = hashlib.sha256()
    for file in files:
        digest.update(bytes(file) + file.read_bytes())
    return digest.hexdigest()
