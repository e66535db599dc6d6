"""YAML or JSON bytes to plain data, within limits and without guessing at types."""

import json
import math
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import chardet
import yaml

from campaign.rules import weight
from campaign.rules.errors import RuleError, gettext_noop

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 40
MAX_ALIASES = 10_000
MAX_VALUES = 3_000_000  # an alias counts as all that it stands for

_SLOT, _ANCHOR = 16, 100  # bytes: a place in a list, and one among the anchors
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE = re.compile(r"0|[-+]?[1-9][0-9]{0,17}")
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+([eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+)")
_NO_BREAK_SPACE = re.compile("(?m)(^ *-?|^[^#\"'\n]*?:)[\xa0\u202f]")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class WrittenFloat(float):
    """A number that remembers its spelling, so that the id `1.10` does not become `1.1`."""

    text: str


class WrittenInt(int):
    """A whole number that remembers its spelling, so that the id `+1` keeps its sign."""

    text: str


def read(data: bytes) -> dict[str, Any]:
    """Read a YAML or JSON file as plain data.

    Keys are always text. So is any value but `true`, `false`, `null` and a decimal number.
    """
    if len(data) > MAX_BYTES:
        raise RuleError(
            gettext_noop("The file is larger than %(limit)s MB."), limit=MAX_BYTES >> 20
        )
    document = _parse(_decode(data))
    if not isinstance(document, dict):
        raise RuleError(gettext_noop("A scenario is a set of keys, such as “ruleset: grid”."))
    _check_values(document)
    return document


def _decode(data: bytes) -> str:
    found = chardet.detect(
        data, include_encodings=_ENCODINGS, compat_names=False, no_match_encoding="utf-8"
    )
    if found["encoding"] is None:
        raise _not_text()
    try:
        return data.decode(found["encoding"])
    except UnicodeDecodeError as error:
        text = gettext_noop("The file is not UTF-8 or UTF-16 text (byte %(byte)s).")
        raise RuleError(text, byte=error.start + 1) from None


def _parse(text: str) -> object:
    weight.check_weight(text)
    try:
        return json.loads(text, object_pairs_hook=_mapping, parse_constant=str)
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        pass  # YAML may still read it, and otherwise says where it is broken.
    try:
        return _YamlReader(text).document()
    except yaml.MarkedYAMLError as error:
        broken = RuleError(gettext_noop("Not valid YAML or JSON: %(why)s."), why=error.problem)
        raise _no_break_space(text) or _on_line(error.problem_mark, broken) from None
    except yaml.YAMLError:
        raise _not_text() from None


def _no_break_space(text: str) -> RuleError | None:
    """Text copied from a page or a chat has these where YAML needs spaces, and they look alike."""
    found = _NO_BREAK_SPACE.search(text)
    if found is None:
        return None
    problem = gettext_noop("Line %(line)s has a no-break space. Type a plain space in its place.")
    return RuleError(problem, line=text.count("\n", 0, found.start()) + 1)


def _mapping(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    mapping: dict[str, object] = {}
    for key, value in pairs:
        if key in mapping:
            raise _twice(key)
        mapping[key] = value
    return mapping


def _check_values(document: object) -> None:
    """Walk a level at a time, to catch aliases that multiply before they are spelt out."""
    level, seen = [document], 0
    for _ in range(MAX_DEPTH + 1):
        below: list[object] = []
        for value in level:
            if isinstance(value, dict):
                below += [*value, *value.values()]
            elif isinstance(value, list):
                below += value
            elif isinstance(value, str) and _NOT_TEXT.search(value):
                raise _not_text()
            if seen + len(below) > MAX_VALUES:
                raise _too_many()
        if not below:
            return
        level, seen = below, seen + len(below)
    raise _too_deep()


class _YamlReader:
    """Builds data from the parser's events, so no tag is ever acted on."""

    def __init__(self, text: str) -> None:
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.room = weight.MOST_BYTES - sys.getsizeof(text)
        self.anchors: dict[str, object] = {}
        self.aliases = 0
        self.values = 0

    def document(self) -> object:
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            return None
        document = self.value(next(self.events), 0)
        next(self.events)
        if not isinstance(event := next(self.events), yaml.StreamEndEvent):
            second = RuleError(gettext_noop("A file holds one scenario; a second starts here."))
            raise _on_line(event.start_mark, second)
        return document

    def value(self, event: Any, depth: int) -> object:
        self.count(1)
        if depth > MAX_DEPTH:
            raise _on_line(event.start_mark, _too_deep())
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event)
        if event.tag and not event.tag.endswith((":str", ":map", ":seq")):
            tag = RuleError(gettext_noop("The tag %(tag)s is not allowed."), tag=event.tag)
            raise _on_line(event.start_mark, tag)
        value: object
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style or event.tag else _scalar(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self.children()]
        else:
            value = self.mapping(depth + 1)
        self.weigh(value, _SLOT)
        if isinstance(value, WrittenInt | WrittenFloat):
            self.weigh(vars(value), sys.getsizeof(value.text))
        if event.anchor:
            self.weigh(event.anchor, _ANCHOR)
            self.anchors[event.anchor] = value
        return value

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def mapping(self, depth: int) -> dict[str, object]:
        own: dict[str, object] = {}
        for event in self.children():
            key = self.value(event, depth)
            key = event.value if isinstance(event, yaml.ScalarEvent) else key
            if not isinstance(key, str):
                raise _on_line(event.start_mark, RuleError(gettext_noop("A key must be a text.")))
            if key in own:
                raise _on_line(event.start_mark, _twice(key))
            own[key] = self.value(next(self.events), depth)
        return self.merged(own) if "<<" in own else own

    def merged(self, own: dict[str, object]) -> dict[str, object]:
        bases = own.pop("<<")
        for base in bases if isinstance(bases, list) else [bases]:
            if not isinstance(base, dict):
                raise RuleError(gettext_noop("“<<” must name a set of keys."))
            self.count(len(base))
            own.update({key: value for key, value in base.items() if key not in own})
        return own

    def alias(self, event: Any) -> object:
        self.aliases += 1
        if self.aliases > MAX_ALIASES:
            text = gettext_noop("The file has more than %(limit)s aliases.")
            raise RuleError(text, limit=MAX_ALIASES)
        if event.anchor not in self.anchors:
            text = gettext_noop("The alias *%(name)s names nothing that is complete above it.")
            raise _on_line(event.start_mark, RuleError(text, name=event.anchor))
        return self.anchors[event.anchor]

    def count(self, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise _too_many()

    def weigh(self, kept: object, beside: int) -> None:
        """YAML needs no brackets or commas, by which `check_weight` judges JSON beforehand."""
        self.room -= sys.getsizeof(kept) + beside
        if self.room < 0:
            raise weight.too_heavy()


def _scalar(text: str) -> object:
    number: WrittenInt | WrittenFloat
    if _WHOLE.fullmatch(text):
        if not text.startswith("+"):
            return int(text)
        number = WrittenInt(text)
    elif _DECIMAL.fullmatch(text) and math.isfinite(float(text)):
        if repr(float(text)) == text:
            return float(text)
        number = WrittenFloat(text)
    else:
        return _WORDS.get(text, text)
    number.text = text
    return number


def _on_line(mark: Any, problem: RuleError) -> RuleError:
    text = gettext_noop("Line %(line)s, column %(column)s: %(problem)s")
    return RuleError(text, line=mark.line + 1, column=mark.column + 1, problem=problem)


def _twice(key: str) -> RuleError:
    return RuleError(gettext_noop("The key “%(key)s” is given twice."), key=key)


def _too_deep() -> RuleError:
    return RuleError(gettext_noop("The file is nested more than %(limit)s deep."), limit=MAX_DEPTH)


def _too_many() -> RuleError:
    return RuleError(gettext_noop("The file holds more than %(limit)s values."), limit=MAX_VALUES)


def _not_text() -> RuleError:
    return RuleError(gettext_noop("The file holds characters that are not text."))
