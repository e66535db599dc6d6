"""Find the texts that Python modules and templates mark for translation."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.utils.translation import templatize

# What each function's leading arguments are.
SIGNATURES = {
    "_": ("singular",),
    "gettext": ("singular",),
    "ngettext": ("singular", "plural"),
    "pgettext": ("context", "singular"),
    "npgettext": ("context", "singular", "plural"),
}
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_TEMPLATE_CALL = re.compile(rf"\b(n?p?gettext|_)\(({_STRING}(?:, {_STRING})*)")


@dataclass(frozen=True, order=True)
class Text:
    singular: str
    context: str = ""
    plural: str = ""

    @property
    def key(self) -> str:
        return f"{self.context}|{self.singular}" if self.context else self.singular


def texts_in(path: Path) -> Iterator[Text]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return _python_texts(ast.parse(source, path))
    return _template_texts(templatize(source, origin=str(path)))


def _python_texts(module: ast.Module) -> Iterator[Text]:
    nodes = list(ast.walk(module))
    aliases = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
    for node in nodes:
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            function = re.sub("_(lazy|noop)$", "", aliases.get(name, name))
            yield from _text(function, [_literal(argument) for argument in node.args])


def _literal(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _template_texts(calls: str) -> Iterator[Text]:
    for function, written in _TEMPLATE_CALL.findall(calls):
        arguments = list(ast.literal_eval(f"({written},)"))
        if function == "_":  # Django doubles a percent sign when it looks one of these up
            arguments = [argument.replace("%", "%%") for argument in arguments]
        yield from _text(function, arguments)


def _text(function: str, arguments: list[str]) -> Iterator[Text]:
    roles = SIGNATURES.get(function, ())
    given = arguments[: len(roles)]
    if roles and len(given) == len(roles) and all(given):
        yield Text(**dict(zip(roles, given, strict=True)))
