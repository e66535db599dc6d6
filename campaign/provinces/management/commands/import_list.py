from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from campaign.provinces.management.printing import JsonCommand
from campaign.readers import limits
from campaign.readers.lists.reader import read_list
from campaign.readers.text import ENCODINGS
from campaign.rules.errors import RuleError, gettext_noop


class Command(JsonCommand):
    help = "Print an army list from a .ros, .rosz, JSON or text file as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--encoding", type=str.lower, choices=ENCODINGS, help="of the text, if misjudged"
        )

    def result(self, **options: Any) -> object:
        found = read_list(limits.read_file(options["file"], limits.LIST_BYTES), options["encoding"])
        if not found.units:
            raise RuleError(
                gettext_noop("No units were found. A unit's line looks like “Archers (120 pts)”.")
            )
        return {key: asdict(found)[key] for key in ("name", "game", "total", "units")}
