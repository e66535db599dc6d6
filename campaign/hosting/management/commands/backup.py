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
            type=Path,
            help="a new file, or a folder (default: backups/ in the data folder)",
        )

    def handle(self, *, target: Path | None, **options: Any) -> None:
        if not archive.site_exists():
            raise CommandError(
                f"There is no site in {settings.DATA_DIR}. Name its folder with --data."
            )
        if target and target.is_file():
            raise CommandError(f"{target} already exists.")
        try:
            if target is None or target.is_dir():
                target = archive.new_path("voevoda", target)
            self.stdout.write(str(archive.back_up(target)))
        except OSError as error:
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from error
