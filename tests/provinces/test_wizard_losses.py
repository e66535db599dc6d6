"""No change of the lists or sides destroys a master's armies, units or prices unasked."""

import pytest

from campaign.map.models import Regiment
from tests.support.wizard import losses_in

GNOMES = "Name;Race;Kind;Cost\nPikemen;Gnomes;warrior;12"


def troops(side):
    regiments = Regiment.objects.filter(army__side=side)
    return list(regiments.values_list("unit__race__name", "unit__name", "count"))


def preview_roster(wizard, side, *units):
    place = (side or wizard.campaign).provinces.first()
    rows = [f"{side or 'Neutrals'};First;{place};{unit};30" for unit in units]
    cells = "\n".join(["Side;Army;Province;Unit;Count", *rows])
    return wizard.post("import_roster", {"cells": cells})


def import_units(wizard, cells, **choices):
    return wizard.confirm("import_units", wizard.post("import_units", {"cells": cells}), **choices)


@pytest.fixture
def crown(wizard):
    """A side of humans whose only army the master has imported."""
    side = wizard.campaign.sides.first()
    wizard.confirm("import_roster", preview_roster(wizard, side, "Pikemen", "Outriders"))
    return side


@pytest.mark.parametrize(("header", "cell", "price"), [("", "", 15), (";Price", ";", None)])
def test_only_a_table_with_a_price_column_changes_prices(wizard, header, cell, price):
    pikemen = wizard.campaign.units.filter(key="pikemen")
    pikemen.update(price=15)
    cells = f"Name;Race;Kind;Cost{header}\nPikemen;Humans;warrior;11{cell}"
    preview = wizard.post("import_units", {"cells": cells})
    assert ("now recruited for 15" in preview.text) == (price is None)
    wizard.confirm("import_units", preview)
    assert pikemen.values_list("cost", "price").get() == (11, price)


@pytest.mark.parametrize(("mode", "left"), [("replace", 0), ("replace_races", 5)])
def test_replacing_the_lists_takes_the_neutrals_too_unless_told_not_to(wizard, mode, left):
    question = import_units(wizard, GNOMES, mode=mode)
    assert losses_in(question)["Races"] == ["Humans", "Orcs", "Elves", "The Cursed"]
    assert ("Bog giant" in question.text) == (not left)
    assert wizard.campaign.races.count() == 4
    wizard.agree(question)
    assert wizard.campaign.units.filter(race=None).count() == left
    assert wizard.campaign.armies.filter(side=None).exists() == bool(left)


def test_replacing_the_lists_keeps_the_regiments_that_it_can(wizard, crown):
    question = import_units(wizard, GNOMES, mode="replace")
    assert losses_in(question)[f"First ({crown}, {crown.provinces.first()})"] == ["Outriders × 30"]
    wizard.agree(question)
    assert troops(crown) == [("Gnomes", "Pikemen", 30)]
    assert [side.armies.count() for side in wizard.campaign.sides.all()] == [1, 2, 2]


def test_declining_changes_nothing_and_gives_the_form_back(wizard):
    page = wizard.agree(import_units(wizard, GNOMES, mode="replace"), "no")
    assert "Nothing was changed." in page.text
    assert "1 row was read" in page.text
    assert wizard.campaign.races.count() == 4


def test_consent_covers_only_what_was_shown(wizard, crown):
    question = wizard.submit("unit_list", {"row-0-DELETE": "on"}, "?race=humans")
    assert list(losses_in(question).values()) == [["Pikemen × 30"]]
    wizard.tap("army", crown.provinces.last().key, army=crown.armies.get().key)
    again = wizard.agree(question)
    assert list(losses_in(again).values()) == [["Pikemen × 30"]] * 2
    wizard.agree(again)
    assert troops(crown) == [("Humans", "Outriders", 30)] * 2


def test_a_roster_can_replace_every_army_and_names_those_of_the_master(wizard, crown):
    preview = preview_roster(wizard, crown, "Banneret")
    question = wizard.confirm("import_roster", preview, mode="replace_all")
    assert list(losses_in(question).values()) == [["Pikemen × 30", "Outriders × 30"]]
    wizard.agree(question)
    assert wizard.campaign.armies.get().regiments.get().unit.name == "Banneret"


def test_a_roster_gives_a_side_the_unit_of_its_own_race(wizard):
    crown, horde, greenwood = wizard.campaign.sides.all()
    import_units(wizard, "Name;Race;Kind;Cost\nЛучники;Humans;warrior;9\nлучники;Orcs;warrior;7")
    for side in (crown, horde):
        wizard.confirm("import_roster", preview_roster(wizard, side, "ЛУЧНИКИ"))
    assert troops(crown) + troops(horde) == [("Humans", "Лучники", 30), ("Orcs", "лучники", 30)]
    for side in (greenwood, None):
        assert "Did you mean “Лучники (Humans)”?" in preview_roster(wizard, side, "Лучники").text
    wizard.confirm("import_roster", preview_roster(wizard, greenwood, "лучники (orcs)", "Militia"))
    assert troops(greenwood) == [("Orcs", "лучники", 30), (None, "Militia", 30)]


def test_a_new_race_keeps_an_imported_roster_and_replaces_ready_made_armies(wizard, crown):
    campaign, horde = wizard.campaign, wizard.campaign.sides.all()[1]
    elves = campaign.races.get(key="elves")
    campaign.units.create(race=elves, name="pikemen", cost=11)
    wizard.submit("units", {f"realm-{side.key}-race": elves.pk for side in (crown, horde)})
    assert troops(crown) == [("Elves", "pikemen", 30), ("Humans", "Outriders", 30)]
    assert {race for race, _unit, _count in troops(horde)} == {"Elves"}
    assert wizard.text("armies").count("keeps its armies") == 1


def test_a_new_side_leaves_no_army_in_an_enemys_province(wizard, crown):
    campaign = wizard.campaign
    owners = dict(campaign.provinces.exclude(owner=None).values_list("key", "owner"))
    assert wizard.submit("sides", {"add": ""}).status_code == 302
    assert dict(campaign.provinces.filter(key__in=owners).values_list("key", "owner")) == owners
    assert all(army.side == army.province.owner for army in campaign.armies.all())
    assert [side.armies.count() for side in campaign.sides.all()] == [1, 2, 2, 2]


def test_an_army_changed_in_admin_is_the_masters_own(wizard):
    regiment = Regiment.objects.filter(army__side=wizard.campaign.sides.first()).first()
    Regiment.objects.filter(pk=regiment.pk).update(count=77)
    wizard.submit("sides", {"add": ""})
    assert Regiment.objects.get(pk=regiment.pk).count == 77


def test_raising_anew_and_removing_a_province_name_the_armies_that_go(wizard, crown):
    lost, place = [["Pikemen × 30", "Outriders × 30"]], crown.armies.get().province
    assert list(losses_in(wizard.tap("remove", place.key)).values()) == lost
    question = wizard.post("deal", {"goto": "provinces:armies"})
    assert list(losses_in(question).values()) == lost
    assert wizard.agree(question, "no").url == wizard.url("armies")
    assert crown.armies.get().name == "First"
    wizard.agree(question)
    assert crown.armies.count() == 2
