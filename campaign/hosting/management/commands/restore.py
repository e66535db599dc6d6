from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.hosting.backups import archive


class Command(BaseCommand):
    help = "Replace the database and uploads with a backup's, saving the present ones."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", type=Path, help="a file made by `voevoda backup`")
        parser.add_argument("--yes", action="store_true", help="do not ask")
        parser.add_argument(
            "--discard", action="store_true", help="do not save the present state, if it is broken"
        )

    def handle(self, *, source: Path, yes: bool, discard: bool, **options: Any) -> None:
        try:
            made = f"{archive.examine(source).made_at:%Y-%m-%d %H:%M %Z}"
            if not discard and not archive.site_exists():
                yes = discard = True  # a new installation has nothing to lose
            if not discard:
                archive.require_uploads()
            if not yes and not _agrees(f"Put the whole site back as it was at {made}? [y/N] "):
                raise CommandError("Nothing was changed. Answer y, or pass --yes.")
            if not discard:
                saved = archive.back_up(archive.new_path("before-restore"))
                self.stdout.write(f"Saved the present state to {saved}")
            archive.restore(source)
        except OSError as error:
            raise CommandError(f"Cannot restore {source}: {error.strerror}.") from error
        self.stdout.write(f"Restored the site in {settings.DATA_DIR} as it was at {made}.")


def _agrees(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("y", "yes")
    except EOFError:
        return False
