"""xgettext silently skips some ways of marking a text, which would then stay in English."""

import ast
import re

from campaign.hosting.catalogues.catalogue import find_catalogues
from tests.support.programs import ROOT


def hidden_from_xgettext(module):
    """xgettext knows a function only by its name, and older ones do not look into f-strings."""
    marker = re.compile(r"_|n?p?gettext(_lazy|_noop)?")
    for node in ast.walk(module):
        if isinstance(node, ast.alias) and node.asname and marker.fullmatch(node.name):
            if node.asname != "_" or not node.name.startswith("gettext"):
                yield node.lineno
        elif isinstance(node, ast.FormattedValue):
            for call in ast.walk(node):
                match call:
                    case ast.Call(ast.Name(name), [ast.Constant(), *_]) if marker.fullmatch(name):
                        yield node.lineno


def test_no_text_is_marked_where_xgettext_would_miss_it():
    sample = "from x import gettext as _, gettext as t\nf'{_(name)}'\nf'{a or _(\"Fort\")}'"
    assert sorted(hidden_from_xgettext(ast.parse(sample))) == [1, 3]
    assert [
        f"{source}:{line}"
        for catalogue in find_catalogues(ROOT).values()
        for source in catalogue.sources
        if source.suffix == ".py"
        for line in hidden_from_xgettext(ast.parse(source.read_bytes()))
    ] == []
