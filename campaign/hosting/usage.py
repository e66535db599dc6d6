"""The help text of the `voevoda` command, and its short error messages."""

import sys
from textwrap import shorten

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import ManagementUtility, get_commands, load_command_class
from django.db import DatabaseError, OperationalError

from campaign.core.saving import obstacle_behind
from campaign.hosting.backups.databases import explain_damage, is_damage

UNDEFINED_TABLE = "42P01"  # PostgreSQL's code
INTRODUCTION = """\
Voevoda runs map campaigns for wargame clubs. To try it: voevoda serve --demo

Usage: voevoda COMMAND [--data DIR] [options]

The data folder holds the database and uploads. It is ./voevoda-data unless
--data or VOEVODA_DATA names another.
"""
CLOSING = """
`voevoda COMMAND --help` describes a command. Django's own commands, such as
changepassword, work too: `voevoda help --commands` lists them all."""


class Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        ours = {"serve": "", "replay": "Play a scenario file through the rules."}
        for name, app in sorted(get_commands().items()):
            if app.partition(".")[0] in ("accounts", "campaign"):
                ours[name.replace("_", "-")] = load_command_class(app, name).help
        lines = (f"  {name:<14}{shorten(text, 80)}" for name, text in ours.items())
        return "\n".join([INTRODUCTION, *lines, CLOSING])


def execute(argv: list[str]) -> None:
    django.setup()  # Django's own call would hide a bad setting behind "unknown command"
    if argv[1] == "help":
        argv = [word if word[0] == "-" else word.replace("-", "_") for word in argv if word]
    sys.argv[1:] = argv[1:]  # some of Django's commands read it
    Utility(argv).execute()


def explain(error: Exception) -> str:
    """A sentence for the operator, or an empty one for a bug, which needs its traceback."""
    if isinstance(error, ImproperlyConfigured):
        return str(error)
    if obstacle := obstacle_behind(error):
        return f"{obstacle.value} ({error})"
    if not isinstance(error, DatabaseError):
        return ""
    text, cause = str(error).strip().rstrip("."), error.__cause__
    if is_damage(cause):
        return explain_damage(text)
    if "no such table" in text or getattr(cause, "sqlstate", "") == UNDEFINED_TABLE:
        return f"Cannot use the database: {text.splitlines()[0]}. Set it up with `voevoda prepare`."
    return f"Cannot use the database: {text}" if isinstance(error, OperationalError) else ""
