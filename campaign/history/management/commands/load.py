from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.links import absolute
from accounts.models import User
from campaign.history import archive
from campaign.rules.errors import RuleError


class Command(BaseCommand):
    help = "Start a campaign from an export or a scenario, and print its address."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--master",
            metavar="USER",
            help="the user name or e-mail address of its master (default: the site's owner)",
        )

    def handle(self, *, file: Path, master: str | None, **options: Any) -> None:
        user = _find(master)
        try:
            with file.open("rb") as content:
                seat = archive.load(content, user)
        except OSError as error:
            raise CommandError(f"Cannot load {file}: {error.strerror}.") from error
        except RuleError as error:
            raise CommandError(f"{file}: {error}") from error
        self.stdout.write(absolute(seat.campaign.get_absolute_url()))
        if seat.campaign.is_under_way:
            self.stderr.write(f"It is paused. Its master, {user}, hands out seats and resumes it.")


def _find(name: str | None) -> User:
    users = User.objects.filter(is_active=True).order_by("pk")
    if name is None:
        user = users.filter(is_superuser=True).first()
        fault = "The site has no owner yet. Name the campaign's master with --master."
    else:
        named = users.filter(username__iexact=name) or users.filter(email__iexact=name)
        user, fault = named.first() if name else None, f"There is no user “{name}”."
    if user is None:
        raise CommandError(fault)
    return user
