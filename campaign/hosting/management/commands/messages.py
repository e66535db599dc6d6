import json
from pathlib import Path
from typing import Any

from babel.messages.pofile import PoFileError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.hosting.catalogues import compiling, review
from campaign.hosting.catalogues.catalogue import (
    Catalogue,
    Forms,
    Text,
    Translations,
    find_catalogues,
    form_count,
)
from campaign.hosting.catalogues.extraction import extract


class Command(BaseCommand):
    help = "Update and compile the Russian catalogues (for developers)."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("apps", nargs="*", help="such as battles or rules.grid; all by default")
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--check", action="store_true", help="change nothing; fail on any fault")
        mode.add_argument(
            "--fill",
            type=Path,
            metavar="FILE.json",
            help='translations: {"text": "текст", "context|text": "…", "%%(n)s coin": [3 forms]}',
        )

    def handle(self, *, apps: list[str], check: bool, fill: Path | None, **options: Any) -> None:
        if (compiling.ROOT / "campaign" / "templates").is_dir():
            raise CommandError("Catalogues are edited in a checkout, not in an installed package.")
        catalogues = find_catalogues(compiling.ROOT)
        chosen = [catalogues[name] for name in _choose(apps, catalogues)]
        stored = {name: _read(catalogue) for name, catalogue in catalogues.items()}
        texts = _extract(chosen)
        if not check:
            stored |= self._updated(texts, stored, _read_fill(fill) if fill else {})
            for catalogue in chosen:
                catalogue.write(stored[catalogue.name])
        problems = [
            f"{name}: {problem}"
            for name in texts
            for problem in (
                *review.out_of_date(texts[name], stored[name]),
                *review.faults(stored[name]),
                *review.conflicts(name, stored),
            )
        ]
        summary = f"{sum(map(len, texts.values()))} texts, {len(problems)} to mend."
        self.stdout.write("\n".join([*problems, summary]))
        if check and problems:
            raise CommandError("The catalogues need work: run `manage.py messages`.")

    def _updated(
        self, texts: dict[str, list[Text]], stored: dict[str, Translations], given: dict[str, Forms]
    ) -> dict[str, Translations]:
        known = {text: forms for old in stored.values() for text, forms in old.items() if forms}
        for key in sorted(given.keys() - {text.key for found in texts.values() for text in found}):
            self.stdout.write(f"not used, so not filled: {review.quoted(key)}")
        return {
            name: {
                text: _given(text, given) or stored[name].get(text) or known.get(text, ())
                for text in found
            }
            for name, found in texts.items()
        }


def _choose(apps: list[str], catalogues: dict[str, Catalogue]) -> list[str]:
    names = {app.strip("/").replace("/", ".").removeprefix("campaign.") for app in apps}
    if unknown := names - catalogues.keys():
        raise CommandError(f"No app {min(unknown)!r}. Choose from: {', '.join(catalogues)}.")
    return sorted(names or catalogues)


def _read(catalogue: Catalogue) -> Translations:
    try:
        return catalogue.read()
    except (PoFileError, UnicodeError) as error:
        raise CommandError(f"{catalogue.path} is broken: {error}") from error


def _extract(catalogues: list[Catalogue]) -> dict[str, list[Text]]:
    try:
        return extract(compiling.ROOT, catalogues)
    except SyntaxError as error:
        raise CommandError(f"Cannot read the texts of a template: {error}") from error


def _given(text: Text, given: dict[str, Forms]) -> Forms:
    forms = given.get(text.key, ())
    if forms and len(forms) != form_count(text):
        wanted = "a list of three forms" if text.plural else "one string"
        raise CommandError(f"{review.quoted(text.key)} needs {wanted}.")
    return forms


def _read_fill(path: Path) -> dict[str, Forms]:
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise CommandError(f"Cannot read {path}: {error}") from error
    if not isinstance(content, dict):
        raise CommandError(f"{path} must hold an object of texts and their translations.")
    given = {}
    for key, value in content.items():
        forms = tuple(value) if isinstance(value, list) else (value,)
        if not all(form and isinstance(form, str) for form in forms):
            raise CommandError(f"The translation of {review.quoted(key)} is empty or not text.")
        given[key.replace("\x04", "|")] = forms
    return given
