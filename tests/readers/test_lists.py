import json
import random
from contextlib import suppress
from io import StringIO
from zipfile import ZIP_BZIP2

import pytest
from django.core.management import CommandError, call_command

from campaign.provinces.wizard.unit_table import read_units
from campaign.readers import limits
from campaign.readers.kinds import Kind
from campaign.readers.lists.reader import read_list
from campaign.rules.errors import RuleError
from tests.readers.rosters import ROSTER, as_json, as_xml, row, zipped
from tests.setup.files import png, squares, workbook

FILES = {
    "xml": as_xml(),
    "json": as_json(),
    "zip": zipped(),
    "zip from a Mac": zipped({"a/Fen.ROS": as_xml(), "__MACOSX/a/._Fen.ros": b"\0"}),
    "utf-16": as_xml().decode().encode("utf-16"),
    "marked": b"\xef\xbb\xbf\r\n" + as_json(),
    "pasted": as_xml().decode(),
}


def units_of(reading):
    return [(unit.name, unit.points) for unit in reading.units]


def force(*rows, **more):
    return {"forces": [{"selections": list(rows), **more}]}


@pytest.mark.parametrize("form", FILES)
def test_a_roster_adds_up_costs_at_every_depth(form):
    found = read_list(FILES[form])
    assert (found.name, found.game, found.total) == ("Fen & Ford", "Pike and Puddle", 287.5)
    assert units_of(found) == [("Pikes", 195), ("Mascot", 0), ("Ведьма", 92.5)]


def test_a_rosters_own_total_stands_and_a_force_may_cost_points():
    costs = [{"name": "Point(s)", "value": "300.0"}]
    assert read_list(as_xml(ROSTER | {"costs": costs})).total == 300
    assert read_list(as_xml(force(row("Pikes", "unit", 50), costs=costs))).total == 350


def test_a_game_without_points_has_no_total():
    found = read_list(as_xml(force(row("Scout", "model"))))
    assert (found.total, units_of(found)) == (None, [("Scout", None)])


# Each holds a Reeve for 1,100 and Pikes for 150, under this name and game.
TEXTS = {
    ("Fen 2", "Puddles"): """Fen 2 1250/1500 pts
        -----
        Drops: 2
        Reeve (1100)
        * General
        Pikes (150)
        Created with Puddles: The App""",
    ("Fen", ""): """Fen (1,250 Points)

        Marsh Folk
        Levy (1 Detachment Points)
        Strike Force (2,000 Points)

        CHARACTERS
        Reeve (1,100 Points)
          • Enhancement: Lantern (+15 Points)
        Pikes (150 Points)
          • 10x Pikeman""",
    ("Fen", "Puddles (2nd)"): """+++ Fen (Puddles (2nd)) [12 PL, 1,250pts] +++
        ++ Levy (Marsh Folk) [12 PL, 1,250pts] ++
        + Leaders [1,100pts] +
        Reeve [9 PL, 1,100pts, -1CP]: Lantern [15pts]
        Pikes [10] [3 PL, 150pts]
        . Drummer [5pts]
        ++ Total: [12 PL, 1,250pts] ++""",
    ("Ford", ""): """+++++++++++++++
        + LIST NAME: Ford
        + TOTAL ARMY POINTS: 1250pts
        + NUMBER OF UNITS: 2
        +++++++++++++++
        Char1: 1x Reeve (1100 pts): Lantern
        Enhancement: Lantern (15 pts)
        10x Pikes (150 pts)""",
    ("Fen", "Puddles"): """===
        Fen [1250 pisteet]
        Puddles, Marsh Folk
        ===
        ++ Hahmot [1100 pisteet] ++
        Reeve [1100 pisteet]
        - Lantern
        ++ Joukot [150 pisteet] ++
        20 Pikes [150 pisteet]""",
    ("Marsh - Fen", ""): """Marsh - Fen - [1250 pts]
        # ++ Main Force ++ [1250 pts]
        ## Leaders [1100 pts]
        Reeve [1100 pts]: Lantern
        Pikes [150 pts]:
        • 10x Pikeman [15 pts]""",
    ("Топь", ""): "Топь\r\n- Reeve — 1\xa0100 очков\r\n- Pikes — 150 очков\r\nИтого: 1 250",
    ("Short", ""): "Short\nReeve - 1100\n20 Pikes - 150\nTotal: 1250 / 1500",
    ("", ""): "```\n**Reeve** (1.100 pts)\nPikes (150 pts)\n```",
}


@pytest.mark.parametrize("title", TEXTS, ids=str)
def test_the_builders_texts(title):
    found = read_list(TEXTS[title].replace("\n        ", "\n"))
    assert units_of(found) == [("Reeve", 1100), ("Pikes", 150)]
    assert (found.name, found.game, found.total) == (*title, 1250)


@pytest.mark.parametrize(
    ("text", "total", "units"),
    [
        ("Pikes (150)\nPikes (150)", 300, 2),
        ("Dragon (300 pts)\n- Wings\nPikes (150 pts)\nBows (150 pts)", 600, 3),
        ("Fen (500 pts)\nPikes (150 pts)\nBows (150 pts)\nReeve (190 pts)", 490, 3),
        ("Fen 2 990/1000 pts\nPikes (490)\nBows (500)", 990, 2),
        ("Pikes (150 pts)\n    Drum (5 pts)\nBows (12,5 pts)", 162.5, 2),
        ("Total Carnage (150 pts)\nBows (100 pts)", 250, 2),
        ("Reeve (350) general\nPikes (150)\nBows (20) [100]: drum", 600, 3),
        ("Reeve (350) general\nPikes (150), with a drum", 500, 2),
        ("Fen (2026) spring list\nReeve (350)\nPikes (150)", 500, 2),
        ("Fen (2026) spring list\n- Reeve (350)\n- Pikes (150)", 500, 2),
        ("Reeve (350)\nModels (20) in ranks\nPikes (150)\nTotal: 500", 500, 2),
        ("Pikes (150 pts)\nModels (20) in ranks\nDrums (2) of hide", 150, 1),
    ],
)
def test_a_title_a_limit_and_gear_are_not_units(text, total, units):
    found = read_list(text)
    assert (found.total, len(found.units)) == (total, units)


@pytest.mark.parametrize("text", ["Pikes (20)\nBows (10)", "A reeve,\n  and pikes", "Pikes - 200"])
def test_a_text_that_is_not_understood_is_kept_whole(text):
    found = read_list(text)
    assert (found.units, found.total, found.text) == ((), None, text)


LAUGHS = b'<!DOCTYPE r [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
REFUSED = {
    "unpacks to more than 10 MB": lambda: zipped({"a.ros": b" " * (11 * limits.MEGABYTE)}),
    "larger than 5 MB": lambda: b"a" * (limits.LIST_BYTES + 1),
    "document type": lambda: LAUGHS,
    "levels": lambda: b"<roster>" + b"<forces>" * 1000,
    "60 levels": lambda: b'{"roster":' + b"[" * 100_000,
    "200000 elements": lambda: b"<roster>" + b"<a/>" * limits.LIST_ELEMENTS,
    "more than 500 units": lambda: "Pikes (10 pts)\n" * 502,
    "longer than": lambda: "a" * (limits.LIST_CHARACTERS + 1),
    "not between": lambda: as_json(force(row("Pikes", "unit", "nan"))),
    "gives -5 points": lambda: as_json(force(row("Pikes", "unit", -5))),
    "damaged": lambda: as_xml()[:-20],
    "cut short": lambda: zipped()[:-30],
    "Export it again": lambda: as_json({"forces": [1]}),
    "no units": lambda: as_xml({"name": "Empty"}),
    "several lists": lambda: zipped({"a.ros": as_xml(), "b.ros": as_xml()}),
    "not a roster": lambda: b"<catalogue/>",
    "or paste its text": lambda: zipped(method=ZIP_BZIP2),
    "Old World Builder": lambda: b'{"name": "Fen", "points": 2000, "characters": []}',
    "a picture": png,
    "a map": lambda: squares(2),
    "a table": lambda: workbook([["name", "cost"]]),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_its_cause(words):
    with pytest.raises(RuleError, match=words):
        read_list(REFUSED[words]())


def test_a_spoilt_list_is_read_or_refused_and_never_crashes():
    dice, read = random.Random(1), 0
    for data in (as_xml(), as_json(), zipped(), *(text.encode() for text in TEXTS.values())):
        for _ in range(40):
            spoilt = bytearray(data)
            spoilt[dice.randrange(len(data))] = dice.randrange(128)
            with suppress(RuleError):
                read += bool(read_list(bytes(spoilt), "utf-8").units)
    assert read > 200


@pytest.mark.parametrize("data", [zipped(), as_xml(), as_json(), *TEXTS.values()], ids=range(12))
def test_the_unit_importer_knows_an_army_list(data):
    with pytest.raises(RuleError) as caught:
        read_units(data)
    assert caught.value.template == Kind.ARMY_LIST.value


def test_the_command_prints_a_list(tmp_path):
    file, output = tmp_path / "list.txt", StringIO()
    file.write_bytes("Дружина\nВоевода (90 очков)\nКопейщики (150 очков)".encode("cp1251"))
    call_command("import_list", file, stdout=output)
    units = [{"name": "Воевода", "points": 90}, {"name": "Копейщики", "points": 150}]
    expected = {"name": "Дружина", "game": "", "total": 240, "units": units}
    assert json.loads(output.getvalue()) == expected
    file.write_text("Some pikes")
    with pytest.raises(CommandError, match="No units were found"):
        call_command("import_list", file)
