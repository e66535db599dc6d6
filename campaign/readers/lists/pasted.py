"""The texts that list builders export. They differ, but each prices a unit on a line of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from campaign.readers import limits
from campaign.readers.lists.values import Reading, Unit, add_up, as_name
from campaign.readers.text import tidy
from campaign.rules.errors import RuleError, gettext_noop

_GLANCE = 400  # A line gives its price before its gear.
# A first line that is this dear and outweighs all the others is the army, and no unit.
_LEAST_ARMY = 500
# So large a number in the middle of a first line is a year or a limit.
_LEAST_IN_TITLE = 1000

_WORDS = r"pts?|points?|point\(s\)|pkte?|punkte?|p?tos|puntos|pti|punti|очк(?:ов|а|и|о)?|оч|птс|分"
# Points never have three decimals, so 1,500 and 1.500 are both thousands.
_GROUPED = r"[1-9]\d{0,2}(?:[ ,.'’]\d{3})+"
_NUMBER = rf"(?:{_GROUPED}|\d{{1,9}}(?:[.,]\d\d?)?)(?!\d)"
_SPENT = r"\d{1,3}[,.]\d{3}|\d{1,6}|\d \d{3}(?= ?/ ?\d \d{3})"

_HEADING_WORD = re.compile(rf"\+\+ .*\[{_NUMBER} ?(?!PL|CP|PP)([^\W\d]{{1,12}})\.?\] \+\+")
_BULLET = re.compile(r"(?:[•◦▪·‣>]|[-–—*.](?= ))[ •◦.]*")
_NO_WORDS = re.compile(r"[\W_]*|```\w*")
_TOTAL = re.compile(
    r"[\W_]*(?:(?:army |grand |list )?total(?: army)?(?: points| cost)?|points(?: total)?"
    r"|итого|всего|сумма|gesamt(?:punkte)?)(?=\W*\d)",
    re.IGNORECASE,
)
_SIZE = re.compile(r"(?:combat patrol|incursion|strike force|onslaught) [(\[]", re.IGNORECASE)
_REMARK = re.compile(
    r"(?:enhancements?|battle size|points? limit|limit|drops|wounds|allies|лимит|формат) ?:",
    re.IGNORECASE,
)
_COUNT = re.compile(r"^(?:[A-Za-z]+\d+: )?(?:\d+\. )?(?:\d+ ?[x×х]? )?| ?[(\[]\d+[)\]]$")
_NAMED = re.compile(r"\+? ?(?:list|army) name: (.+)", re.IGNORECASE)
_APP = re.compile(r"Created with (.+): The App")
_NAME_AND_GAME = re.compile(r"(.+?) \((.+)\)")


class _Role(Enum):
    UNIT = auto()
    GEAR = auto()
    HEADING = auto()
    TOTAL = auto()
    SIZE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class _Line:
    text: str
    role: _Role
    name: str
    points: float | None
    # Its number is called points, so it cannot be a count of models.
    is_marked: bool
    indent: int
    # Words follow its bare number, which makes that the least sure kind of price.
    has_note: bool = False


class _Prices:
    def __init__(self, lines: Sequence[str]) -> None:
        # A heading shows what its builder calls points, in whatever language.
        taught = next((found[1] for line in lines if (found := _HEADING_WORD.match(line))), "pts")
        word = rf" ?(?:{_WORDS}|{taught})\.?"
        self.spent = re.compile(rf"(?:^|[ (\[])({_SPENT}) ?/ ?{_NUMBER}{word}[)\]]?$", re.I)
        self.marked = [
            re.compile(rf"[(\[](?:[^()\[\]]*?, )?({_NUMBER}){word}(?:, [^()\[\]]*)?[)\]]", re.I),
            self.spent,
            re.compile(rf"(?: [-–—=]|:) ({_NUMBER}){word}$", re.I),
        ]
        self.bare = re.compile(rf" (?:[(\[]|[-–—] )({_NUMBER})[)\]]?$")
        self.noted = re.compile(rf" [(\[]({_NUMBER})[)\]](?!.* [(\[]{_NUMBER}[)\]])")

    def line(self, text: str, indent: int) -> _Line:
        bullet = _BULLET.match(text)
        body = text[bullet.end() :] if bullet else text
        if total := _TOTAL.match(body):
            found = self._marked(body) or re.search(f"({_NUMBER})", body[total.end() :])
            return _Line(text, _Role.TOTAL, "", _number(found), True, indent)
        marked = self._marked(body)
        sure = marked or self.bare.search(body)
        found = sure or self.noted.search(body)
        has_note = found is not sure
        name = (body[: found.start()] if found else body).strip(" +#=*:-–—")
        if text.startswith(("+", "#", "==", "--")):
            role = _Role.HEADING
        elif _SIZE.match(body):
            role = _Role.SIZE
        elif not found or not name or _REMARK.match(body):
            role = _Role.OTHER
        else:
            role = _Role.GEAR if bullet else _Role.UNIT
        return _Line(text, role, name, _number(found), marked is not None, indent, has_note)

    def _marked(self, text: str) -> re.Match[str] | None:
        return next((found for each in self.marked if (found := each.search(text))), None)


def from_text(text: str) -> Reading:
    """A text with no priced lines comes back with no units and no total."""
    if len(text) > limits.LIST_CHARACTERS:
        message = gettext_noop("The text is longer than %(limit)s characters.")
        raise RuleError(message, limit=limits.LIST_CHARACTERS)
    raw = [(tidy(line), len(line) - len(line.lstrip())) for line in text.splitlines()]
    kept = "\n".join(" " * indent + line if line else "" for line, indent in raw).strip("\n")
    worded = [(_cut(line.replace("**", "")), n) for line, n in raw if not _NO_WORDS.fullmatch(line)]
    prices = _Prices([line for line, _ in worded])
    lines = [prices.line(line, indent) for line, indent in worded]
    if not lines:
        return Reading(text=kept)

    first, rest = lines[0], lines[1:]
    stated = next((line.points for line in reversed(lines) if line.role == _Role.TOTAL), None)
    is_framed = kept.lstrip("` \n").startswith("===")
    is_headline = is_framed or bool(prices.spent.search(first.text)) or _is_headline(first, rest)
    if stated is None and is_headline and first.points:
        stated = first.points
    has_title = is_headline or _is_title(first, rest, stated)
    units = _units(rest if has_title else lines, stated)
    if not units:
        return Reading(text=kept)
    name, game = _name_and_game(lines, has_title, is_framed)
    return Reading(
        name=as_name(name),
        game=as_name(game),
        total=add_up([stated]) if stated else _sum(units),
        units=tuple(Unit(as_name(_COUNT.sub("", line.name)), _sum([line])) for line in units),
        text=kept,
    )


def _cut(line: str) -> str:
    """A long line's two ends, where its price may be."""
    return line if len(line) <= _GLANCE else f"{line[: _GLANCE - 20]}…{line[-20:]}"


def _number(found: re.Match[str] | None) -> float | None:
    if found is None:
        return None
    is_grouped = re.fullmatch(_GROUPED, found[1])
    return float(re.sub(r"\D", "", found[1]) if is_grouped else found[1].replace(",", "."))


def _sum(lines: Sequence[_Line]) -> float:
    return add_up(line.points or 0 for line in lines)


def _is_headline(first: _Line, rest: Sequence[_Line]) -> bool:
    """Whether the first line gives the army's total."""
    if first.role == _Role.HEADING:
        return first.text.startswith("+++")
    if first.role != _Role.UNIT or not rest:
        return False
    if any(line.role == _Role.SIZE or line.text.startswith("Exported with") for line in rest):
        return rest[0].role not in (_Role.UNIT, _Role.GEAR) and not _BULLET.match(rest[0].text)
    units = _units(rest, first.points)
    is_apart = rest[0].role != _Role.UNIT and not _BULLET.match(rest[0].text)
    return _sum(units) == first.points and (is_apart or len(units) > 2)


def _is_title(first: _Line, rest: Sequence[_Line], stated: float | None) -> bool:
    """Whether the first line names the army, though a number on it may be only the limit."""
    if first.role == _Role.OTHER:
        return not _REMARK.match(first.text)
    if first.role != _Role.UNIT or not (units := _units(rest, stated)):
        return False
    if stated is not None:
        return _sum(units) == stated
    points = first.points or 0
    if first.has_note and points >= _LEAST_IN_TITLE:
        return True
    is_round = points >= _LEAST_ARMY and points % 50 == 0
    return is_round and len(units) > 2 and _sum(units) <= points * 1.1


def _units(lines: Sequence[_Line], stated: float | None) -> list[_Line]:
    """The lines that add up to the stated total or, failing that, the likeliest."""
    plain = [line for line in lines if line.role == _Role.UNIT]
    gear = [line for line in lines if line.role == _Role.GEAR]
    if not plain:
        plain, gear = gear, []
    margin = min((line.indent for line in plain), default=0)
    outer = [line for line in plain if line.indent <= margin + 1]
    marked = [line for line in outer if line.is_marked]
    sure = [line for line in outer if not line.has_note]
    for choice in (outer, sure, marked, plain, gear):
        if stated and sum(line.points or 0 for line in choice) == stated:
            return choice
    if marked and len(marked) * 2 >= len(sure):
        return marked
    # With nothing to check them by, bare numbers are points only in brackets, and not if they
    # are all small enough to be counts of models.
    bracketed = [
        line for line in outer if line.is_marked or line.has_note or line.text.endswith((")", "]"))
    ]
    is_dear = any((line.points or 0) > 60 for line in bracketed)
    return bracketed if is_dear and len(bracketed) > 1 else []


def _name_and_game(lines: Sequence[_Line], has_title: bool, is_framed: bool) -> tuple[str, str]:
    title = lines[0].text if lines[0].has_note else lines[0].name
    name, game = title if has_title else "", ""
    if lines[0].text.startswith("+++") and (both := _NAME_AND_GAME.fullmatch(name)):
        name, game = both.groups()
    elif is_framed and lines[1].role == _Role.OTHER:
        game = lines[1].text.partition(", ")[0]
    for line in lines:
        if named := _NAMED.fullmatch(line.text):
            name = named[1]
        elif app := _APP.fullmatch(line.text):
            game = app[1]
    return name, game
