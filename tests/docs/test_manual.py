"""The README and docs/ hang together, and the guides name buttons as the site does."""

import re
from pathlib import Path

import pytest

from campaign.hosting.catalogues.catalogue import find_catalogues

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def links(page, text):
    """Each relative link in the text, as the file that it names and the anchor in it."""
    for address in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", text)):
        if not re.match(r"[a-z]+:", address):
            path, _, anchor = address.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_resolves(page):
    dead = [
        f"{target}#{anchor}"
        for target, anchor in links(page, prose(page))
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert dead == []


def test_the_readmes_table_lists_every_page():
    _, _, table = prose(README).partition("## The manual")
    assert {target for target, _ in links(README, table)} == set(PAGES)


def test_the_guides_bold_words_are_the_sites_own():
    english, russian = set(), set()
    for catalogue in find_catalogues(ROOT).values():
        for text, forms in catalogue.read().items():
            english.add(text.singular.casefold())
            russian.update(form.casefold() for form in forms)
    for guide in (ROOT / "docs" / "guides").glob("*.md"):
        known = russian if guide.name.endswith(".ru.md") else english
        labels = re.findall(r"\*\*(.+?)\*\*", " ".join(prose(guide).split()))
        assert labels
        assert [label for label in labels if label.casefold() not in known] == [], guide.name
