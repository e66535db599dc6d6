"""The slow part of a map job, which needs no database."""

from collections import Counter
from functools import partial
from math import sqrt
from typing import Any

from django.utils.translation import gettext

from campaign.core.refusals import explain
from campaign.readers.maps.assemble import Progress
from campaign.readers.maps.draft import MapDraft
from campaign.readers.maps.generator import generate_map
from campaign.readers.maps.projection import Coordinates
from campaign.readers.maps.reader import inspect_map, read_map
from campaign.readers.maps.repairs import Repairs
from campaign.readers.text import ENCODINGS
from campaign.rules import codec
from campaign.rules.errors import RuleError
from campaign.setup.actions.mapping import NewMap
from campaign.setup.models import Job
from campaign.setup.picture import read_picture

# The room that one province takes on a picture, sea and margins included.
_PROVINCE_SPAN = 150
_MOST_GROUPS = 30


def choices_in(data: bytes, report: Progress, encoding: str | None = None) -> dict[str, Any]:
    """What a master may choose from a file: features and their names, or states."""
    found = inspect_map(data, encoding=encoding, translate=gettext)
    read = partial(read_map, data, encoding=found.encoding, progress=report, translate=gettext)
    report(0.3)
    repairs = Repairs()
    if found.format == "azgaar":
        draft = read(repairs=repairs)
        land = Counter(p.owner for p in draft.provinces.values() if p.owner)
        states = [[key, draft.sides[key].name, count] for key, count in land.most_common()]
        return {
            "format": found.format,
            "states": states,
            "provinces": len(draft.provinces),
            "repairs": repairs.lines(gettext),
        }
    obstacle = ""
    try:
        read(repairs=repairs)
    except RuleError as error:
        obstacle = explain(error)  # Other choices may get round it.
    groups = sorted(found.groups, key=lambda group: len(group.values))[:_MOST_GROUPS]
    return {
        "format": found.format,
        "code_page": "" if found.encoding.startswith("utf") else ENCODINGS[found.encoding],
        "name_property": found.name_property,
        "candidates": [[each.property, list(each.samples)] for each in found.candidates],
        "features": [[feature.number, feature.name] for feature in found.features],
        "groups": [[group.property, list(codec.dump(group)["values"].items())] for group in groups],
        "skipped": found.skipped,
        "spare": list(found.spare),
        "coordinates": found.coordinates.value,
        "repairs": repairs.lines(gettext),
        "obstacle": obstacle,
    }


def new_map(job: Job, report: Progress) -> NewMap:
    options = dict(job.options)
    report(0.2)
    if job.kind == Job.Kind.GENERATE:
        new = NewMap(draft=generate_map(**options), recipe=options)
    elif job.kind == Job.Kind.PICTURE:
        picture = read_picture(bytes(job.upload))
        scale = _PROVINCE_SPAN * sqrt(options["provinces"] / (picture.width * picture.height))
        width, height = round(picture.width * scale), round(picture.height * scale)
        new = NewMap(draft=MapDraft(width=width, height=height, provinces={}), picture=picture.data)
    else:
        states = tuple(options.pop("states", ()))
        if coordinates := options.pop("coordinates", None):
            options["coordinates"] = Coordinates(coordinates)
        repairs, data = Repairs(), bytes(job.upload)
        draft = read_map(data, **options, progress=report, repairs=repairs, translate=gettext)
        new = NewMap(draft=draft, states=states, repairs=repairs.lines(gettext))
    report(1)
    return new
