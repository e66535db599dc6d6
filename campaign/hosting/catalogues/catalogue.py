"""One folder's Russian catalogue: which files feed it, and how it is read and written."""

from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from campaign.hosting.catalogues.compiling import compile_catalogue

PLURAL_FORMS = 3
HEADER = r"""msgid ""
msgstr ""
"Language: ru\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

"""
ACCOUNT_TEMPLATES = {"account", "accounts", "allauth", "registration"}
SUFFIXES = [".py", ".html", ".txt", ".svg", ".xml", ".webmanifest"]
# An app's data files, and their keys that hold texts.
DATA_FILES, DATA_TEXTS = "starting_points/*.yaml", ("name", "summary")


@dataclass(frozen=True, order=True)
class Text:
    singular: str
    context: str = ""
    plural: str = ""

    @property
    def key(self) -> str:
        return f"{self.context}|{self.singular}" if self.context else self.singular


Forms = tuple[str, ...]
Translations = dict[Text, Forms]


def form_count(text: Text) -> int:
    return PLURAL_FORMS if text.plural else 1


@dataclass
class Catalogue:
    name: str
    folder: Path
    sources: list[Path] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.folder / "locale" / "ru" / "LC_MESSAGES" / "django.po"

    def read(self) -> Translations:
        """What the file holds. A fuzzy or partial translation counts as none."""
        if not self.path.exists():
            return {}
        entries: Translations = {}
        for message in read_po(BytesIO(self.path.read_bytes()), abort_invalid=True):
            singular, plural, *_ = (*_forms(message.id), "")
            text = Text(singular, message.context or "", plural)
            forms = _forms(message.string or "")
            whole = all(forms) and len(forms) == form_count(text) and not message.fuzzy
            if singular:
                entries[text] = forms if whole else ()
        return entries

    def write(self, entries: Translations) -> None:
        if not entries and not self.path.exists():
            return
        catalog = Catalog(locale="ru")
        for text, forms in sorted(entries.items()):
            message = catalog.add(
                (text.singular, text.plural) if text.plural else text.singular,
                forms if text.plural else "".join(forms),
                context=text.context or None,
            )
            message.flags.clear()
        body = BytesIO()
        write_po(body, catalog, width=0, no_location=True, omit_header=True)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_bytes((HEADER.encode() + body.getvalue()).rstrip() + b"\n")
        compile_catalogue(self.path)


def _forms(value: str | tuple[str, ...] | list[str]) -> Forms:
    return (value,) if isinstance(value, str) else tuple(value)


def find_catalogues(root: Path) -> dict[str, Catalogue]:
    """A catalogue for `accounts`, and for each package of `campaign` and of `campaign.rules`."""
    package = root / "campaign"
    folders = {"accounts": root / "accounts"}
    folders |= {path.parent.name: path.parent for path in package.glob("*/__init__.py")}
    folders |= {f"rules.{p.parent.name}": p.parent for p in package.glob("rules/*/__init__.py")}
    catalogues = {name: Catalogue(name, folder) for name, folder in sorted(folders.items())}
    for catalogue in catalogues.values():
        skipped = {path for path in folders.values() if path.parent == catalogue.folder}
        skipped.add(catalogue.folder / "migrations")
        modules = catalogue.folder.rglob("*.py")
        catalogue.sources += (path for path in modules if skipped.isdisjoint(path.parents))
    for path in (root / "templates").rglob("*"):
        if path.suffix in SUFFIXES:
            owner = _template_owner(path.relative_to(root / "templates").parts)
            catalogues.get(owner, catalogues["ui"]).sources.append(path)
    return catalogues


def _template_owner(parts: tuple[str, ...]) -> str:
    folder = parts[1] if parts[0] == "admin" else parts[0]
    return "accounts" if folder in ACCOUNT_TEMPLATES else folder
