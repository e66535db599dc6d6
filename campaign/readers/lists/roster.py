"""The roster of BattleScribe and New Recruit: one tree, written as XML or as JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any
from xml.sax import ContentHandler, SAXParseException

from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
from defusedxml.expatreader import create_parser  # type: ignore[import-untyped]

from campaign.readers import limits
from campaign.readers.lists.values import Reading, Unit, add_up, as_name
from campaign.readers.text import fold
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.weight import check_weight

Node = dict[str, Any]

_BRANCHES = ("forces", "selections", "costs")
_ATTRIBUTES = ("name", "type", "value", "gameSystemName")
_POINTS = re.compile(r"pts?|points?|point\(s\)|punkte|pkte?|puntos|punti|очки|очков")


class _Tree(ContentHandler):
    """Builds what the JSON holds. Namespaces stay unexpanded, so a long one costs nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.document: Node = {}
        self.open: list[Any] = [self.document]
        self.elements = 0

    def startElement(self, name: str, attrs: Any) -> None:  # noqa: N802
        self.elements += 1
        if self.elements > limits.LIST_ELEMENTS or len(self.open) > limits.LIST_NESTING:
            raise _too_intricate()
        name, parent = name.rpartition(":")[2], self.open[-1]
        node = [] if name in _BRANCHES else {key: attrs.get(key) for key in _ATTRIBUTES}
        if isinstance(parent, list):
            parent.append(node)
        else:
            parent[name] = node
        self.open.append(node)

    def endElement(self, name: str) -> None:  # noqa: N802
        self.open.pop()


def from_xml(text: str) -> Reading:
    parser, tree = create_parser(forbid_dtd=True), _Tree()
    parser.setContentHandler(tree)
    try:
        parser.feed(text)
        parser.close()
    except DefusedXmlException:
        raise RuleError(
            gettext_noop("This XML declares a document type or entities, which no army list does.")
        ) from None
    except SAXParseException:
        raise damaged() from None
    return _read(tree.document)


def from_json(text: str) -> Reading:
    check_weight(text, share=0.25)
    try:
        document = json.loads(text)
    except RecursionError:
        raise _too_intricate() from None
    except ValueError:
        raise damaged() from None
    if "roster" not in document and document.keys() & {"armyComposition", "characters", "core"}:
        raise RuleError(
            gettext_noop("Old World Builder's own file holds no totals. Export the list as text.")
        )
    return _read(document)


def damaged() -> RuleError:
    return RuleError(gettext_noop("This list is damaged or cut short. Export it again."))


def not_a_roster() -> RuleError:
    return RuleError(
        gettext_noop(
            "This is not a roster of BattleScribe or New Recruit. "
            "Export the list as .ros, .rosz or JSON, or paste its text."
        )
    )


def _too_intricate() -> RuleError:
    return RuleError(
        gettext_noop("The list has over %(elements)s elements, or over %(levels)s levels of them."),
        elements=limits.LIST_ELEMENTS,
        levels=limits.LIST_NESTING,
    )


def _read(document: Node) -> Reading:
    roster = document.get("roster")
    if not isinstance(roster, dict):
        raise not_a_roster()
    forces = list(_within(roster, "forces"))
    rows = [(row, _cost(row)) for force in forces for row in _children(force, "selections")]
    # A row that is neither a unit nor paid for is a setting, such as the size of the battle.
    units = [(row, cost) for row, cost in rows if cost or row.get("type") in ("unit", "model")]
    if not units:
        raise RuleError(gettext_noop("The list has no units."))
    paid = [*(cost for _, cost in units), *(cost for each in forces for cost in _points(each))]
    total = add_up(_points(roster)) or add_up(paid) or None
    return Reading(
        name=_text(roster, "name"),
        game=_text(roster, "gameSystemName"),
        total=total,
        units=tuple(Unit(_text(row, "name"), cost if total else None) for row, cost in units),
    )


def _cost(row: Node) -> float:
    """Each cost already counts all the models of its row."""
    return add_up(cost for each in (row, *_within(row, "selections")) for cost in _points(each))


def _points(node: Node) -> Iterator[float]:
    for cost in _children(node, "costs"):
        if _POINTS.fullmatch(fold(_text(cost, "name"))):
            try:
                yield float(cost.get("value") or 0)
            except (TypeError, ValueError, OverflowError):
                raise damaged() from None


def _within(node: Node, branch: str, depth: int = 0) -> Iterator[Node]:
    if depth > limits.LIST_NESTING:
        raise _too_intricate()
    for child in _children(node, branch):
        yield child
        yield from _within(child, branch, depth + 1)


def _children(node: Node, branch: str) -> list[Node]:
    children = node.get(branch) or []
    if not isinstance(children, list) or not all(isinstance(each, dict) for each in children):
        raise damaged()
    return children


def _text(node: Node, key: str) -> str:
    value = node.get(key)
    return as_name(str(value)) if isinstance(value, str | int | float) else ""
