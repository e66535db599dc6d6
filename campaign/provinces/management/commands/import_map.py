from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.utils.translation import gettext

from campaign.provinces.management.printing import JsonCommand
from campaign.readers import limits
from campaign.readers.maps.projection import Coordinates
from campaign.readers.maps.reader import inspect_map, read_map
from campaign.readers.maps.repairs import Repairs
from campaign.readers.text import ENCODINGS
from campaign.rules.provinces.scenario import DEFAULT_RACE


class Command(JsonCommand):
    help = "Print GeoJSON, TopoJSON or a JSON export of Azgaar's generator as a scenario in JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name-property", help="the property that names the provinces")
        parser.add_argument(
            "--keep",
            action="append",
            help="keep only this feature: a name, a number or PROPERTY=VALUE (may be repeated)",
        )
        parser.add_argument("--merge", action="store_true", help="join features of one name")
        parser.add_argument("--coordinates", type=Coordinates, choices=list(Coordinates))
        parser.add_argument(
            "--encoding", type=str.lower, choices=ENCODINGS, help="of the file, if misjudged"
        )
        parser.add_argument("--inspect", action="store_true", help="print the choices instead")

    def result(self, **options: Any) -> object:
        data = limits.read_file(options["file"], limits.MAP_BYTES)
        reading = {key: options[key] for key in ("encoding", "name_property")}
        if options["inspect"]:
            return asdict(inspect_map(data, **reading, translate=gettext))
        repairs = Repairs()
        scenario = read_map(
            data,
            **reading,
            keep=options["keep"],
            merge=options["merge"],
            coordinates=options["coordinates"],
            repairs=repairs,
            translate=gettext,
        ).as_scenario()
        for line in repairs.lines(gettext):
            self.stderr.write(line, self.style.WARNING)
        for side in scenario["sides"].values():
            side["race"] = DEFAULT_RACE
        scenario["races"] = {DEFAULT_RACE: {}}
        return {"ruleset": "provinces", **scenario}
