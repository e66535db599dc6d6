"""What features say about themselves: which property names them, and which to keep."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from campaign.readers import limits
from campaign.readers.maps.features import Feature
from campaign.readers.text import fold
from campaign.rules.errors import RuleError, gettext_noop

_NAME = re.compile("name|title|название|наименование|имя")
_NAME_LIKE = re.compile("nam|nom|title|label|назв|admin|province|region|провинц|регион|област")
_NOT_A_NAME = re.compile("^#|://|^rgb")
_MOST_GROUP_VALUES = 300


@dataclass(frozen=True)
class Candidate:
    """A property that could name the provinces. `filled` features have it."""

    property: str
    samples: tuple[str, ...]
    filled: int
    distinct: int


@dataclass(frozen=True)
class Choice:
    number: int
    name: str


@dataclass(frozen=True)
class Group:
    """A property that sorts features, such as their continent: each value's feature numbers."""

    property: str
    values: dict[str, tuple[int, ...]]


def candidates(features: list[Feature]) -> tuple[Candidate, ...]:
    """The properties that could name the provinces, the likeliest first."""
    index = _index(features)
    ranked = sorted(index, key=lambda key: -_score(key, index[key], len(features)))
    return tuple(
        Candidate(key, tuple(index[key])[:3], sum(map(len, index[key].values())), len(index[key]))
        for key in ranked
    )


def name_property(features: list[Feature], asked: str | None) -> str | None:
    index = _index(features)
    if not asked:
        scores = {key: _score(key, values, len(features)) for key, values in index.items()}
        return max((key for key in scores if scores[key] > 0), key=scores.__getitem__, default=None)
    for key in (asked, *index):
        if key in index and fold(key) == fold(asked):
            return key
    raise RuleError(
        gettext_noop("No feature has the property “%(name)s”. Try one of: %(known)s."),
        name=asked,
        known=", ".join(candidate.property for candidate in candidates(features)[:8]) or "—",
    )


def name_of(feature: Feature, name_property: str | None) -> str:
    name = feature.properties.get(name_property) if name_property else None
    return name or feature.default_name


def choices(features: list[Feature], name_property: str | None) -> tuple[Choice, ...]:
    return tuple(Choice(feature.number, name_of(feature, name_property)) for feature in features)


def groups(features: list[Feature]) -> tuple[Group, ...]:
    most = min(_MOST_GROUP_VALUES, len(features) // 2)
    return tuple(
        Group(key, {value: tuple(values[value]) for value in sorted(values)})
        for key, values in _index(features).items()
        if 2 <= len(values) <= most and all(map(_is_wordy, values))
    )


def select(
    features: list[Feature], name_property: str | None, keep: Collection[int | str]
) -> list[Feature]:
    known = {feature.number for feature in features}
    numbers: set[int] = set()
    for wanted in keep:
        if isinstance(wanted, int):
            found = {wanted} & known
        else:
            found = _matching(features, name_property, wanted)
        if not found:
            raise RuleError(gettext_noop("No feature matches “%(wanted)s”."), wanted=wanted)
        numbers |= found
    if not numbers:
        raise RuleError(gettext_noop("Choose at least one feature to keep."))
    return [feature for feature in features if feature.number in numbers]


def _matching(features: list[Feature], name_property: str | None, wanted: str) -> set[int]:
    wanted = fold(wanted)
    named = {each.number for each in features if fold(name_of(each, name_property)) == wanted}
    key, _, value = (part.strip() for part in wanted.partition("="))
    return named or {
        feature.number
        for feature in features
        if wanted == str(feature.number)
        or any(k.casefold() == key and fold(v) == value for k, v in feature.properties.items())
    }


def _index(features: list[Feature]) -> dict[str, dict[str, list[int]]]:
    index: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for feature in features:
        for key, value in feature.properties.items():
            index[key][value].append(feature.number)
    return dict(index)


def _score(key: str, values: dict[str, list[int]], features: int) -> float:
    """Names are words, differ from each other, and tend to be labelled as names."""
    words = [value for value in values if _is_wordy(value)]
    if _NAME.fullmatch(fold(key)):
        return 5 * len(values) / features
    readable = sum(1 if word != word.upper() and word.isprintable() else 0.4 for word in words)
    return (2 if _NAME_LIKE.search(fold(key)) else 1) * readable / features


def _is_wordy(value: str) -> bool:
    letters = sum(map(str.isalpha, value))
    short = len(value) <= limits.NAME_LENGTH
    return short and letters * 2 > len(value) and not _NOT_A_NAME.search(value)
