"""A map file as the wizard reads it: first `inspect_map`, then `read_map`."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from shapely.errors import GEOSException

from campaign.readers import limits, text
from campaign.readers.kinds import ZIP_MARK, Kind, expecting
from campaign.readers.maps import azgaar, geojson, properties
from campaign.readers.maps.assemble import Progress, assemble
from campaign.readers.maps.draft import MapDraft
from campaign.readers.maps.features import Contents, read_features
from campaign.readers.maps.projection import Coordinates, guess_coordinates
from campaign.readers.maps.repairs import Repair, Repairs
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.weight import check_weight

# They would drown the few letters by which an encoding is told.
_COORDINATES = re.compile(rb"[-\d.,\[\]\s]{64,}+")


@dataclass(frozen=True, kw_only=True)
class Inspection:
    """The choices that a file offers. An Azgaar export offers none.

    `spare` are the numbers of the features that are left out unless they are asked for.
    """

    format: Literal["geojson", "azgaar"]
    encoding: str
    name_property: str | None = None
    candidates: tuple[properties.Candidate, ...] = ()
    features: tuple[properties.Choice, ...] = ()
    groups: tuple[properties.Group, ...] = ()
    skipped: int = 0
    spare: tuple[int, ...] = ()
    coordinates: Coordinates = Coordinates.PIXELS


def inspect_map(
    data: bytes,
    *,
    encoding: str | None = None,
    name_property: str | None = None,
    translate: Callable[[str], str] = str,
) -> Inspection:
    with expecting(data, Kind.SHAPES, Kind.AZGAAR):
        document, encoding = _parse(data, encoding)
        if azgaar.recognises(document):
            return Inspection(format="azgaar", encoding=encoding)
        contents = _contents(document, translate)
    features = contents.features
    coordinates = guess_coordinates(document, features)
    del document  # Most of the memory.
    chosen = properties.name_property(contents.usual(), name_property)
    usual = {feature.number for feature in contents.usual()}
    return Inspection(
        format="geojson",
        encoding=encoding,
        name_property=chosen,
        candidates=properties.candidates(features),
        features=properties.choices(features, chosen),
        groups=properties.groups(features),
        skipped=contents.skipped,
        spare=tuple(feature.number for feature in features if feature.number not in usual),
        coordinates=coordinates,
    )


def read_map(
    data: bytes,
    *,
    encoding: str | None = None,
    name_property: str | None = None,
    keep: Collection[int | str] | None = None,
    merge: bool = False,
    coordinates: Coordinates | None = None,
    progress: Progress | None = None,
    repairs: Repairs | None = None,
    translate: Callable[[str], str] = str,
) -> MapDraft:
    """`keep` holds features' numbers, names or `property=value`; `merge` joins namesakes.

    `translate` words the names that are made up for nameless land. What is mended or left out
    is added to `repairs`.
    """
    report = progress or (lambda _fraction: None)
    repairs = repairs or Repairs()
    with expecting(data, Kind.SHAPES, Kind.AZGAAR), _geometry():
        document, _encoding = _parse(data, encoding)
        report(0.1)
        if azgaar.recognises(document):
            if name_property or keep is not None or merge or coordinates:
                raise RuleError(
                    gettext_noop("These choices are for GeoJSON: an Azgaar map is read whole.")
                )
            regions, sides = azgaar.read(document, translate)
            return assemble(regions, sides, report, repairs)
        contents = _contents(document, translate)
        coordinates = coordinates or guess_coordinates(document, contents.features)
        del document  # Most of the memory.
        features = contents.usual()
        chosen = properties.name_property(features, name_property)
        if keep is None:
            for layer in contents.spare_layers:
                repairs.add(Repair.LAYER, text.tidy(layer))
        else:
            features = properties.select(contents.features, chosen, keep)
        regions = geojson.regions(features, chosen, coordinates, repairs, merge=merge)
        return assemble(regions, {}, report, repairs)


def _contents(document: Any, translate: Callable[[str], str]) -> Contents:
    contents = read_features(document, translate)
    azgaar.refuse_cells(contents.features)
    return contents


@contextmanager
def _geometry() -> Iterator[None]:
    try:
        yield
    except GEOSException as error:
        raise RuleError(
            gettext_noop("The shapes are too tangled to repair: %(reason)s."), reason=error
        ) from error


def _parse(data: bytes, encoding: str | None) -> tuple[Any, str]:
    """The document, and the encoding in which it was read."""
    limits.check_size(data, limits.MAP_BYTES)
    if data.startswith((ZIP_MARK, b"\x1f\x8b")):
        raise RuleError(gettext_noop("This is an archive. Unpack it and give the map's JSON file."))
    encoding = encoding or text.encoding_of(_COORDINATES.sub(b" ", data))
    source = azgaar.without_grid(text.decode(data, encoding))
    check_weight(source)
    try:
        document = json.loads(source)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        raise RuleError(
            gettext_noop(
                "The file is not valid JSON (line %(line)s, column %(column)s). "
                "Give GeoJSON, TopoJSON, or the Full JSON export of Azgaar's generator."
            ),
            line=error.lineno,
            column=error.colno,
        ) from error
    except ValueError as error:
        raise RuleError(gettext_noop("The file holds a number that is too long.")) from error
    _check_nesting(document)
    return document, encoding


def _check_nesting(document: Any) -> None:
    level: list[Any] = [[document]]
    for _ in range(limits.MAP_NESTING + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    if level:
        raise _too_deep()


def _too_deep() -> RuleError:
    return RuleError(
        gettext_noop("The file is nested too deeply (the limit is %(limit)s)."),
        limit=limits.MAP_NESTING,
    )
