"""A table that is not as we would have written it is read as the master says."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.wizard import FormReader

LIST = "Spring list\nTroop name;Slot;Gold\nPikes;Core;10\nGiant;Rare;200\nDuke;Hero;90\nBows;core;8"


def upload(wizard, data, **values):
    return wizard.post("import_units", {"file": SimpleUploadedFile("list.csv", data), **values})


def again(wizard, page, **changes):
    values = FormReader(page.text).values | changes
    return wizard.post("import_units", {k: v for k, v in values.items() if k != "rows"})


def previewed(page):
    return [(it["row"].name, it["row"].kind, it["row"].cost) for it in page.context["preview"]]


def test_the_master_names_the_columns_the_race_and_what_words_mean(wizard):
    page = upload(wizard, LIST.encode())
    assert "No header was found" in page.text and "C Gold" in page.text
    page = again(wizard, page, race="Men", column_name=1, column_kind=2, column_cost=3)
    words = {it.label: it.name for it in page.context["sheet"].choices if "means" in str(it.label)}
    assert list(words) == ["“Core” means", "“Rare” means"]
    page = again(wizard, page, **dict(zip(words.values(), ["warrior", "monster"], strict=True)))
    wanted = [("Pikes", "warrior", 10), ("Giant", "monster", 200), ("Duke", "hero", 90)]
    assert previewed(page) == [*wanted, ("Bows", "warrior", 8)]
    wizard.confirm("import_units", page)
    units = wizard.campaign.units.filter(race__name="Men", name__in=["Pikes", "Giant", "Duke"])
    assert set(units.values_list("name", "kind", "cost")) == set(wanted)


def test_two_columns_are_enough_with_a_race_and_a_kind(wizard):
    page = wizard.post(
        "import_units", {"cells": "Unit\tPoints\nPikes\t10", "race": "Men", "kind": "warrior"}
    )
    assert previewed(page) == [("Pikes", "warrior", 10)]
    assert 'name="encoding"' not in page.text


def test_the_encoding_is_shown_and_can_be_changed(wizard):
    page = upload(wizard, "name;race;kind;cost\nОГР;Orcs;hero;5".encode("koi8-r"))
    assert "Automatic: Windows-1252" in page.text
    page = again(wizard, page, encoding="utf-8")
    assert "not in the encoding UTF-8" in page.text
    assert previewed(again(wizard, page, encoding="koi8-r")) == [("ОГР", "hero", 5)]


def test_a_new_file_drops_what_was_said_of_the_last(wizard):
    page = upload(wizard, b"name;race;kind;cost\nOgre;Orcs;hero;5", column_name=2, header_row=0)
    assert previewed(page) == [("Ogre", "hero", 5)]


@pytest.mark.parametrize(
    ("megabytes", "status", "words"), [(6, 422, "larger than 5 MB"), (9, 413, "over 8 MB of text")]
)
@pytest.mark.limits
def test_too_many_pasted_cells_are_refused_in_words(wizard, megabytes, status, words):
    page = wizard.post("import_units", {"cells": "x" * (megabytes << 20)})
    assert words in page.text and page.status_code == status


@pytest.mark.limits
def test_three_megabytes_of_pasted_cells_are_read(wizard):
    rows = "".join(f"u{n};Men;hero;5;{'x' * 30_000}\n" for n in range(100))
    page = wizard.post("import_units", {"cells": f"name;race;kind;cost;note\n{rows}"})
    assert len(previewed(page)) == 100
