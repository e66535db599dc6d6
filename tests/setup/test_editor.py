import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.core.knowledge import view_of
from campaign.core.models import MASTERS
from campaign.map.models import Regiment
from campaign.setup import canvas
from tests.setup.files import workbook

UNITS = "Название;Раса;Тип;Стоимость\nКопейщики;Гномы;воин;12\nТан;Гномы;герой;70\n"


@pytest.mark.parametrize(
    ("tool", "values", "field", "expected"),
    [
        ("terrain", {"terrain": "marsh"}, "terrain", "marsh"),
        ("income", {"income": 7}, "income", 7),
        ("mark", {"mark": "invasion"}, "invasion", True),
        ("mark", {"mark": "fort", "erase": "on"}, "fort", False),
        ("owner", {"owner": ""}, "owner", None),
        ("move", {"x": 1, "y": 2}, "y", 2),
    ],
)
def test_a_tool_changes_the_province(wizard, tool, values, field, expected):
    province = wizard.campaign.provinces.filter(capital=True).first()
    assert wizard.tap(tool, province.key, **values).status_code == 200
    province.refresh_from_db()
    assert getattr(province, field) == expected


@pytest.mark.parametrize(
    ("tool", "values"),
    [
        ("terrain", {"terrain": "lava"}),
        ("income", {"income": -1}),
        ("owner", {"owner": "grey"}),
        ("move", {"x": "nan", "y": 1}),
        ("move", {"x": -5, "y": 1}),
        ("border", {"other": "p1", "joined": "true"}),
        ("army", {"army": "nobody"}),
        ("hammer", {}),
    ],
)
def test_a_faulty_tap_is_refused_in_words(wizard, tool, values):
    before = list(wizard.campaign.provinces.values_list())
    answer = wizard.tap(tool, "p1", **values)
    assert answer.status_code == 409
    assert "toast" in answer["HX-Trigger"]
    assert list(wizard.campaign.provinces.values_list()) == before


def test_a_border_between_distant_provinces_is_drawn_as_a_route(wizard):
    one = wizard.campaign.provinces.get(key="p1")
    near = one.borders.exclude(pk__in=one.sea_routes.all()).first()
    far = wizard.campaign.provinces.exclude(borders=one).exclude(pk=one.pk).first()
    wizard.tap("border", "p1", other=near.key, joined="false")
    assert one not in near.borders.all()
    for other in (near, far):
        wizard.tap("border", "p1", other=other.key, joined="true")
    assert one in near.borders.all()
    assert (one in near.sea_routes.all(), one in far.sea_routes.all()) == (False, True)


def test_placed_provinces_join_their_neighbours_but_not_across_one(wizard):
    wizard.campaign.provinces.all().delete()
    for x in (100, 200, 300, 305):
        wizard.tap("place", x=x, y=100, join="on")
    assert [p.borders.count() for p in wizard.campaign.provinces.all()] == [1, 2, 1]


def test_painting_an_owner_does_not_redraw_the_land(wizard, monkeypatch):
    assert "save-province" in wizard.text("editor", "?province=p1")
    monkeypatch.delattr(canvas, "map_facts_of")
    free = wizard.campaign.provinces.filter(owner=None).first()
    answer = wizard.tap("owner", free.key, owner=wizard.campaign.sides.first().key)
    assert 'id="map-realms"' in answer.text


def test_in_a_running_war_an_edit_is_logged_and_reaches_the_views(desk):
    assert desk.tap("owner", "d", owner="red").status_code == 409
    desk.tap("owner", "d", owner="red", reason="A treaty")
    assert view_of(desk.campaign.turn, MASTERS)["owners"]["d"] == "red"
    assert desk.campaign.log.first().reason == "A treaty"
    assert desk.tap("remove", "d", reason="No").status_code == 409


def test_a_stale_province_form_keeps_what_was_typed(wizard):
    form = wizard.form("province", "?key=p1") | {"name": "<b>Tver</b>"}
    wizard.tap("income", "p1", income=1)
    refused = wizard.post("province", form, "?key=p1")
    assert (refused.status_code, "&lt;b&gt;Tver" in refused.text) == (422, True)
    wizard.submit("province", {"name": "Tver"}, "?key=p1")
    assert wizard.campaign.provinces.get(key="p1").name == "Tver"


def test_armies_are_added_copied_and_removed(desk):
    campaign, why = desk.campaign, {"reason": "Mercenaries"}
    assert desk.submit("army", why, "?province=a").status_code == 422
    regiment = {"name": "Guard", "row-0-unit": campaign.units.first().pk, "row-0-count": 5}
    assert desk.submit("army", why | regiment, "?province=a").status_code == 302
    army = campaign.armies.get(name="Guard")
    desk.tap("army", "b", army=army.key, **why)
    assert Regiment.objects.filter(count=5, army__province__key="b").count() == 1
    desk.submit("army", why | {"delete": ""}, f"?army={army.key}")
    assert army.key not in view_of(campaign.turn, MASTERS)["armies"]
    assert not campaign.armies.get(name="Guard").on_map


def test_a_unit_list_is_edited_by_hand(wizard):
    blank = {"row-7-name": "Militia", "row-7-cost": 3}
    changes = blank | {"row-0-DELETE": "on", "row-1-cost": 15, "stealth": 3}
    twin = wizard.submit("unit_list", blank | {"row-7-name": "pikemen"}, "?race=humans")
    assert twin.status_code == 422
    assert wizard.submit("unit_list", changes, "?race=humans").status_code == 302
    race = wizard.campaign.races.get(key="humans")
    costs = dict(race.units.values_list("name", "cost"))
    assert (race.stealth, costs["Militia"], costs["Crossbowmen"]) == (3, 3, 15)
    assert "Pikemen" not in costs
    wizard.submit("unit_list", {"name": "Gnomes", "row-0-name": "Digger", "row-0-cost": 5}, "?new")
    assert wizard.campaign.units.get(name="Digger").race.name == "Gnomes"


def test_unit_lists_are_previewed_and_can_replace_the_old(wizard):
    campaign = wizard.campaign
    preview = wizard.post("import_units", {"cells": UNITS})
    assert "2 rows were read" in preview.text
    assert campaign.races.count() == 4
    wizard.confirm("import_units", preview, mode="replace")
    assert [race.name for race in campaign.races.all()] == ["Гномы"]
    for side in campaign.sides.all():
        units = Regiment.objects.filter(army__side=side).values_list("unit__name", flat=True)
        assert set(units) == {"Копейщики", "Тан"}
    assert wizard.confirm("import_units", preview).status_code == 422


def test_every_faulty_cell_is_named(wizard):
    page = wizard.post("import_units", {"cells": UNITS + "А;Гномы;маг;1\nБ;Гномы;воин;много"}).text
    assert "Row 4, column C" in page
    assert "Row 5, column D" in page
    assert "много</textarea>" in page


def test_a_roster_replaces_the_armies_of_the_sides_that_it_names(wizard):
    campaign, (crown, horde, _) = wizard.campaign, wizard.campaign.sides.all()
    place = crown.provinces.first().name
    cells = f"Side\tArmy\tProvince\tUnit\tCount\nthe crown\tFirst\t{place}\tpikemen\t30"
    wizard.confirm("import_roster", wizard.post("import_roster", {"cells": cells}))
    army = canvas.armies_of(campaign).get(side=crown)
    assert (army.name, army.value, horde.armies.count()) == ("First", 300, 2)
    wizard.submit("sides", {"add": ""})
    assert crown.armies.get().name == "First"


@pytest.mark.parametrize("name", ["roster.csv", "roster.xlsx"])
def test_a_roster_is_read_from_a_file_as_excel_saves_it(wizard, name):
    crown = wizard.campaign.sides.first()
    rows = [
        ["Сторона", "Армия", "Провинция", "Отряд", "Количество"],
        [crown.name, "Дружина", crown.provinces.first().name, "Pikemen", "30,0"],
    ]
    data = "\r\n".join(map(";".join, rows)).encode("cp1251") if "csv" in name else workbook(rows)
    preview = wizard.post("import_roster", {"file": SimpleUploadedFile(name, data)})
    assert crown.armies.count() == 2
    wizard.confirm("import_roster", preview)
    army = canvas.armies_of(wizard.campaign).get(side=crown)
    assert (army.name, army.value) == ("Дружина", 300)
