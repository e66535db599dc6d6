import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from campaign.rules.provinces.scenario import read_scenario


@pytest.fixture
def run(tmp_path):
    def run(command, text, *options):
        path, output = tmp_path / "upload", StringIO()
        path.write_text(text, encoding="utf-8")
        call_command(command, str(path), *options, stdout=output)
        return json.loads(output.getvalue())

    return run


def strips(*names):
    features = [
        {
            "properties": {"title": name},
            "geometry": {
                "type": "Polygon",
                "coordinates": [[[x, 0], [x + 1, 0], [x + 1, 1], [x, 1]]],
            },
        }
        for x, name in enumerate(names)
    ]
    return json.dumps({"features": features})


def test_import_map_prints_a_scenario(run):
    scenario = run("import_map", strips("Ash", "Elm", "Oak"), "--keep=Ash", "--keep=2")
    provinces = read_scenario(scenario).provinces.values()
    assert {it.name: it.borders for it in provinces} == {"Ash": ("elm",), "Elm": ("ash",)}


def test_import_map_lists_its_repairs_on_standard_error(run, capsys):
    document = json.loads(strips("Ash", "Elm"))
    document["features"] *= 2
    assert list(run("import_map", json.dumps(document))["provinces"]) == ["ash", "elm"]
    assert capsys.readouterr().err == "Merged with a copy of the same shape (2): Ash, Elm.\n"


def test_import_units_prints_a_list(run):
    assert run("import_units", "Название,Раса,Тип,Стоимость\nВождь,Орки,герой,90") == [
        {"name": "Вождь", "race": "Орки", "kind": "hero", "cost": 90}
    ]


def test_faults_come_on_one_line_in_the_readers_language(run):
    with translation.override("ru"), pytest.raises(CommandError) as caught:
        run("import_units", "name,race,kind,cost\nA,,hero,ten")
    assert str(caught.value) == (
        "Строка 2, столбец B (race): Ячейка пуста. Строка 2, столбец D (cost): «ten» — не число."
    )


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent\.json"):
        call_command("import_map", str(tmp_path / "absent.json"))


def test_nameless_land_is_named_in_the_users_language(run):
    with translation.override("ru"):
        scenario = run("import_map", strips("Ash", ""), "--name-property=title")
    assert [p["name"] for p in scenario["provinces"].values()] == ["Ash", "Провинция 2"]


def test_import_units_takes_an_encoding_a_race_and_a_kind(tmp_path):
    path, output = tmp_path / "list.csv", StringIO()
    path.write_text("Unit,Points\nОГР,40", encoding="cp866")
    options = ["--encoding=CP866", "--race=Orcs", "--kind=monster"]
    call_command("import_units", str(path), *options, stdout=output)
    unit = {"name": "ОГР", "race": "Orcs", "kind": "monster", "cost": 40}
    assert json.loads(output.getvalue()) == [unit]


def test_import_map_takes_an_encoding(tmp_path):
    path = tmp_path / "map.json"
    path.write_text(json.dumps(json.loads(strips("ЯМ", "ЮГ")), ensure_ascii=False), "mac-cyrillic")

    def printed(*options):
        output = StringIO()
        call_command("import_map", str(path), "--encoding=Mac-Cyrillic", *options, stdout=output)
        return json.loads(output.getvalue())

    assert [p["name"] for p in printed()["provinces"].values()] == ["ЯМ", "ЮГ"]
    assert printed("--inspect")["encoding"] == "mac-cyrillic"
