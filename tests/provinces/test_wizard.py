import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.core.knowledge import view_of
from campaign.core.models import MASTERS
from campaign.map.actions import revise
from campaign.map.models import Regiment
from campaign.provinces.wizard.editor import armies_of
from campaign.setup import review
from tests.setup.files import workbook

UNITS = "Название;Раса;Тип;Стоимость\nКопейщики;Гномы;воин;12\nТан;Гномы;герой;70\n"


def test_armies_are_added_copied_and_removed(desk):
    campaign, why = desk.campaign, {"reason": "Mercenaries"}
    assert desk.submit("edit_army", why, "?province=a").status_code == 422
    regiment = {"name": "Guard", "row-0-unit": campaign.units.first().pk, "row-0-count": 5}
    assert desk.submit("edit_army", why | regiment, "?province=a").status_code == 302
    army = campaign.armies.get(name="Guard")
    desk.tap("army", "b", army=army.key, **why)
    assert Regiment.objects.filter(count=5, army__province__key="b").count() == 1
    desk.submit("edit_army", why | {"delete": ""}, f"?army={army.key}")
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
    wizard.agree(wizard.confirm("import_units", preview, mode="replace"))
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
    army = armies_of(campaign).get(side=crown)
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
    army = armies_of(wizard.campaign).get(side=crown)
    assert (army.name, army.value) == ("Дружина", 300)


def test_the_editor_shows_income_invasion_marks_and_armies(wizard):
    army = armies_of(wizard.campaign).exclude(side=None).first()
    page = wizard.text("editor", f"?province={army.province.key}")
    for tool in ("income", "invasion", "army", army.key):
        assert f'value="{tool}"' in page
    assert f"{wizard.url('edit_army')}?army={army.key}" in page


def test_a_problem_with_a_list_leads_to_the_unit_lists(wizard):
    wizard.campaign.units.update(kind="hero")
    revise(wizard.campaign)
    found = [each for each in review.findings(wizard.campaign) if "no warriors" in each.text]
    assert {each.url for each in found} == {wizard.url("units")}
