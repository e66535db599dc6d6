import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.hosting.backups import archive


class Command(BaseCommand):
    help = "Save the database and uploads to one file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            help="a new file, or a folder (default: backups/ in the data folder)",
        )

    def handle(self, *, target: str | None, **options: Any) -> None:
        if not archive.site_exists():
            raise CommandError(
                f"There is no site in {settings.DATA_DIR}. Name its folder with --data."
            )
        archive.require_uploads()
        path = Path(target) if target else None
        if path and path.is_file():
            raise CommandError(f"{path} already exists.")
        if path and str(target).endswith(("/", os.sep)) and not path.is_dir():
            raise CommandError(f"There is no folder {path}.")
        try:
            if path is None or path.is_dir():
                path = archive.new_path("voevoda", path)
            self.stdout.write(str(archive.back_up(path)))
        except OSError as error:
            where = path or error.filename
            raise CommandError(f"Cannot write {where}: {error.strerror}.") from error
