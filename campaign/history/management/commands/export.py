import os
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.core.models import Campaign
from campaign.history import archive


class Command(BaseCommand):
    help = "Write a whole campaign to one file, which `voevoda load` reads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", help="its name, or the key after /c/ in its address")
        parser.add_argument("file", nargs="?", type=Path, help="a new file, or a folder")

    def handle(self, *, campaign: str, file: Path | None, **options: Any) -> None:
        found = _find(campaign)
        if file is None or file.is_dir():
            file = (file or Path()) / archive.file_name(found)
        try:
            _write(found, file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        if found.is_under_way:
            self.stderr.write("The campaign is under way: the file holds its seeds and secrets.")
        self.stdout.write(str(file))


def _write(campaign: Campaign, path: Path) -> None:
    """The file gets its name only when it is whole, so a killed export leaves no broken one."""
    _require_free(path)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".export-", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            archive.export_for_owner(campaign, file)
            file.flush()
            os.fsync(handle)
        _require_free(path)
        Path(draft).rename(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise CommandError(f"{path} already exists.")


def _find(wanted: str) -> Campaign:
    found = list(Campaign.objects.filter(key=wanted) or Campaign.objects.filter(name=wanted))
    if len(found) == 1:
        return found[0]
    fault = "Several campaigns have that name." if found else f"There is no campaign “{wanted}”."
    listed = (f"  {each.key}  {each.name}" for each in found or Campaign.objects.all()[:50])
    raise CommandError("\n".join([fault, *listed]))
