"""Find the texts that are marked for translation, with Django's `makemessages`."""

import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from django.core.management import call_command

from campaign.hosting.catalogues.catalogue import DATA_FILES, DATA_TEXTS, SUFFIXES, Catalogue, Text


def extract(root: Path, catalogues: list[Catalogue]) -> dict[str, list[Text]]:
    """`makemessages` files a text under the nearest `locale` above its source, and an app's
    templates are not in its folder. So it runs on a copy, with a folder for each catalogue."""
    with TemporaryDirectory() as scratch, chdir(scratch):
        copies = [_copy(root, catalogue, Path(scratch)) for catalogue in catalogues]
        call_command("makemessages", locale=["ru"], extensions=SUFFIXES, verbosity=0)
        return {copy.name: sorted(copy.read()) for copy in copies}


def _copy(root: Path, catalogue: Catalogue, scratch: Path) -> Catalogue:
    folder = scratch / catalogue.name
    (folder / "locale").mkdir(parents=True)
    for source in catalogue.sources:
        target = folder / source.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    (folder / "data_texts.py").write_text(_marked_data(catalogue), encoding="utf-8")
    return Catalogue(catalogue.name, folder)


def _marked_data(catalogue: Catalogue) -> str:
    """The texts of its data files as Python, since `makemessages` reads no YAML."""
    entries = [yaml.safe_load(path.read_bytes()) for path in catalogue.folder.glob(DATA_FILES)]
    return "".join(f"gettext({entry[key]!r})\n" for entry in entries for key in DATA_TEXTS)
