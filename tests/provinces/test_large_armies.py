"""Every form with a field for each regiment takes an army of hundreds."""

import pytest
from playwright.sync_api import expect

from campaign.map.models import Army, Regiment
from campaign.orders.models import Entry
from tests.support.forms import fields_of
from tests.support.war import SCENARIO, army, fight, make_war

UNITS = {
    f"u{n}": {"name": f"Kind {n}", "race": "men", "kind": "warrior", "cost": 9} for n in range(60)
}


def war_with(regiments):
    host = army("red", "b", **{f"g{n}": ("spear", 10) for n in range(regiments)})
    armies = SCENARIO["armies"] | {"r1": host}
    return make_war({"units": SCENARIO["units"] | UNITS, "armies": armies})


@pytest.fixture
def cast(db):
    return war_with(260)


def admin_url():
    return f"/admin/map/army/{Army.objects.get(key='r1').pk}/change/"


@pytest.mark.limits
def test_admin_saves_it_and_lists_the_unit_types_once(cast, client_of):
    client = client_of(cast.master)
    page = client.get(admin_url())
    assert page.text.count("Kind 59") == 1
    form = fields_of(page) | {"regiments-259-count": 7, "edit_reason": "Plague"}
    assert client.post(admin_url(), form).status_code == 302
    assert Regiment.objects.filter(count=7).count() == 1


@pytest.mark.limits
def test_its_battle_is_reported(db, client_of):
    cast = war_with(340)
    battle, client = fight(cast), client_of(cast.player)
    url = cast.campaign.url("battles:report", battle.key)
    assert client.post(url, fields_of(client.get(url)) | {"fallen339": 3}).status_code == 302
    fallen = battle.parties.get(side__key="red").report["regiments"].values()
    assert (len(fallen), sum(each["fallen"] for each in fallen)) == (340, 3)


@pytest.mark.limits
def test_scouts_are_chosen_from_a_thousand_regiments(db, client_of):
    cast = war_with(1001)
    form = {f"scouts:g{n}": 0 for n in range(1000)} | {"scouts:g1000": 3}
    form |= {"turn": cast.campaign.turn.key, "order": "scout:d"}
    client_of(cast.player).post(cast.campaign.url("provinces:order", "r1"), form)
    assert Entry.objects.get().data["scouts"] == {"g1000": 3}


@pytest.mark.limits
def test_the_masters_page_saves_it_a_hundred_regiments_at_a_time(cast, client_of):
    client, url = (
        client_of(cast.master),
        cast.campaign.url("provinces:edit_army") + "?army=r1&page=2",
    )
    page = client.get(url)
    assert page.text.count("Kind 59") == 2  # the blank row, and the pattern for more
    form = fields_of(page) | {"row-99-count": 7, "reason": "Plague"}
    assert 'data-goto="3"' in page.text
    assert client.post(url, form | {"goto": 3}).url == url.replace("page=2", "page=3")
    counts = list(Regiment.objects.filter(army__key="r1").values_list("count", flat=True))
    assert counts == [10] * 199 + [7] + [10] * 60


def test_a_regiments_type_is_chosen_from_the_whole_list(new_page):
    cast = war_with(2)
    page = new_page(cast.master.user)
    for url, name in [
        (cast.campaign.url("provinces:edit_army") + "?army=r1", "row-1-unit"),
        (admin_url(), "regiments-1-unit"),
    ]:
        page.goto(url)
        select = page.locator(f"[name={name}]")
        chosen = select.input_value()
        select.focus()
        expect(select.locator("option")).to_have_count(1 + cast.campaign.units.count())
        expect(select).to_have_value(chosen)
