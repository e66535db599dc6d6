from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaign.provinces.management.printing import JsonCommand
from campaign.provinces.wizard.unit_table import read_units
from campaign.readers import limits
from campaign.readers.tables.table import Source
from campaign.readers.text import ENCODINGS
from campaign.rules.provinces import UnitKind

_KEYS = ("name", "race", "kind", "cost", "price")


class Command(JsonCommand):
    help = "Print a unit list from a CSV or XLSX file as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--race", help="the race of units for which the file gives none")
        parser.add_argument(
            "--kind",
            type=UnitKind,
            choices=list(UnitKind),
            help="the kind of units for which the file gives none",
        )
        parser.add_argument(
            "--encoding", type=str.lower, choices=ENCODINGS, help="of a CSV file, if misjudged"
        )

    def result(self, **options: Any) -> object:
        data = limits.read_file(options["file"], limits.SHEET_BYTES)
        source = Source(content=data, encoding=options["encoding"])
        return [
            {key: value for key in _KEYS if (value := getattr(unit, key)) is not None}
            for unit in read_units(source, race=options["race"], kind=options["kind"])
        ]
