"""Pieces of pages that are drawn once, and kept under all that they were drawn from.

Nothing can go stale or reach the wrong reader: a piece sees only the plain values that it is
given, and other values, another language or another zone make another piece.
"""

from collections.abc import Hashable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from functools import lru_cache

from django.template import Context, Node, NodeList, TemplateSyntaxError
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils import timezone, translation
from django.utils.safestring import SafeData

KEPT = 1024


def fragment(parser: Parser, token: Token) -> Node:
    """`{% fragment name=value … %}…{% endfragment %}`."""
    bits = token.split_contents()[1:]
    values = token_kwargs(bits, parser)
    if bits:
        raise TemplateSyntaxError("fragment takes only name=value pairs.")
    body = parser.parse(["endfragment"])
    parser.delete_first_token()
    return Fragment(values, body)


class Fragment(Node):
    def __init__(self, values: Mapping[str, FilterExpression], nodelist: NodeList) -> None:
        self.values = values
        self.nodelist = nodelist

    def render(self, context: Context) -> str:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        if self not in context.render_context:  # once for a whole loop
            context.render_context[self] = _reader()
        shelf = _shelf((self, context.render_context[self], *values.values()))
        if not shelf:
            _require_plain(tuple(values.values()))
            shelf.append(self.nodelist.render(context.new(values)))
        return shelf[0]


def _reader() -> Hashable:
    zone = timezone.get_current_timezone()
    # A time is written with its year unless that is the present one.
    return translation.get_language(), zone, datetime.now(zone).year


@lru_cache(KEPT)
def _shelf(key: Hashable) -> list[str]:
    """Empty until its piece is drawn."""
    return []


forget = _shelf.cache_clear


def _require_plain(value: object) -> None:
    """A row stays equal to itself when it changes, and markup is equal to the same as text."""
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple):
        for part in value:
            _require_plain(part)
    elif isinstance(value, SafeData) or not isinstance(value, str | int | date | None):
        raise TypeError(f"A fragment cannot be kept under {value!r}.")
