"""The files of docs/ as pages of the site. `guides/player.ru.md` is `guides/player` in Russian."""

import posixpath
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

FOLDER: Path = settings.ASSETS_DIR / "docs"
ORIGINAL = "en"

# The files are ours, and HTML in them stays text, so nothing needs cleaning.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Page:
    language: str
    title: str
    sections: dict[str, str]  # headings, by anchor
    html: SafeString


@cache
def files() -> dict[str, dict[str, Path]]:
    """By name, then by language. An address is looked up here, and never made into a path."""
    found: dict[str, dict[str, Path]] = {}
    for file in sorted(FOLDER.rglob("*.md")):
        name, language = _name_and_language(file.relative_to(FOLDER).as_posix())
        found.setdefault(name, {})[language] = file
    return found


@cache
def read(name: str, language: str) -> Page:
    """In that language if it has been translated, or else in English."""
    if language not in files()[name]:
        language = ORIGINAL
    tokens = _PARSER.parse(files()[name][language].read_text(encoding="utf-8"))
    title, body = tokens[1].content, tokens[3:]
    if len(files()[name]) > 1:
        body = body[3:]  # the link to its twin, for which the site has its menu of languages
    sections = {}
    for position, token in enumerate(body):
        if token.type == "heading_open":
            text = "".join(part.content for part in body[position + 1].children or ())
            token.attrs["id"] = _anchor(text)
            if token.tag == "h2":
                sections[_anchor(text)] = text
        _fit_to_site(token, name)
    html = _PARSER.renderer.render(body, _PARSER.options, {})
    return Page(language, title, sections, mark_safe(html))


def _name_and_language(path: str) -> tuple[str, str]:
    name, _, language = path.removesuffix(".md").partition(".")
    return name, language or ORIGINAL


def _anchor(heading: str) -> str:
    """As GitHub makes it, so that one link serves both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _fit_to_site(token: Token, name: str) -> None:
    token.attrs.pop("style", None)  # a column's alignment, which the CSP would block
    if token.type in ("table_open", "fence"):
        token.attrs["tabindex"] = "0"  # it may scroll, and a keyboard must be able to scroll it
    for part in token.children or ():
        if part.type == "link_open":
            part.attrs["href"] = _address(str(part.attrs["href"]), name)


def _address(link: str, name: str) -> str:
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    path = posixpath.normpath(posixpath.join(posixpath.dirname(name), parts.path))
    address = reverse("manual:page", args=[_name_and_language(path)[0]])
    return f"{address}#{parts.fragment}" if parts.fragment else address
