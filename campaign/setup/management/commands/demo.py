import locale
import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.links import absolute
from campaign.core.models import Campaign, Membership
from campaign.setup.demo import install, people

LANGUAGES = [code for code, _name in settings.LANGUAGES]


def machine_language() -> str:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locales like Russian_Russia.
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    return code if (code := name[:2].lower()) in LANGUAGES else "en"


class Command(BaseCommand):
    help = "Add demo campaigns unless the site has them, and say how to sign in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--language",
            choices=LANGUAGES,
            help="of the names in the demo (the machine's); a site can have one in each",
        )

    def handle(self, *, language: str | None, **options: Any) -> None:
        if Campaign._meta.db_table not in connection.introspection.table_names():
            raise CommandError("The database is not set up. Run: voevoda serve --demo")
        wars = install.installed()
        language = language or next(iter(wars), None) or machine_language()
        if language not in wars:
            wars[language] = install.install(language)
        with translation.override(language):
            self._say_how_to_sign_in(wars[language])
        for other in LANGUAGES:
            if other not in wars:
                with translation.override(other):
                    # Translators: name your own language.
                    hint = _("For a demo with names in English: %(command)s")
                self.stdout.write(hint % {"command": f"voevoda demo --language {other}"})
        self.stdout.write("")

    def _say_how_to_sign_in(self, war: Campaign) -> None:
        address = absolute(war.get_absolute_url())
        self.stdout.write(_("The demo is at %(address)s") % {"address": address})
        roles = {
            Membership.Role.PLAYER: _("To play"),
            Membership.Role.MASTER: _("To be the master"),
        }
        for role, purpose in roles.items():
            user = install.first_holder(war, role)
            if user is None:
                continue
            if password := people.password_of(user):
                text = _("%(purpose)s, sign in as %(name)s with the password %(password)s")
            else:
                text = _(
                    "%(purpose)s, sign in as %(name)s with that account's own password. "
                    "If it is lost: voevoda changepassword %(name)s"
                )
            details = {"purpose": purpose, "name": user.username, "password": password}
            self.stdout.write("  " + text % details)
