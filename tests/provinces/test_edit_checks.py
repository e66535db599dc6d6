"""A master's edit is checked against what depends on it, in admin as on the site."""

import pytest
from django.urls import reverse

from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.invasions.actions import opening, ruling
from campaign.provinces.storage import read_state
from tests.invasions.play import make_league
from tests.invasions.test_in_a_war import MARKED
from tests.support import war
from tests.support.forms import fields_of
from tests.support.wizard import Wizard

WHY = {"reason": "Because"}


def in_admin(client, row, page="change", **typed):
    url = reverse(f"admin:map_{row._meta.model_name}_{page}", args=[row.pk])
    return client.post(url, fields_of(client.get(url)) | {"edit_reason": "Typed why"} | typed)


def invaded_in_a_war():
    cast = war.make_war(MARKED)
    war.move(cast, red={"r1": war.attack("d")})
    return cast


def invaded_in_a_league():
    cast = make_league()
    opening.declare(cast.player, "d")
    return cast


@pytest.mark.parametrize("invaded", [invaded_in_a_war, invaded_in_a_league])
def test_an_invaded_province_stays_with_its_defender(db, client_of, invaded):
    cast = invaded()
    client, campaign = client_of(cast.master), cast.campaign
    dale, green = campaign.provinces.get(key="d"), campaign.sides.get(key="green")
    site, query = Wizard(client, campaign), "?key=d"
    repainted = site.form("province", query) | WHY | {"owner": green.pk}

    refused = in_admin(client, dale, owner=green.pk)
    assert "Dale is being invaded" in refused.text
    assert fields_of(refused)["edit_reason"] == ["Typed why"]
    assert "Dale is being invaded" in site.post("province", repainted, query).text
    assert campaign.provinces.get(key="d").owner.key == "blue"
    assert in_admin(client, dale, income=7).status_code == 302

    ruling.end(cast.master, campaign.invasions.get(), "abandoned", "To repaint it")
    if campaign.turn:
        war.move(cast)
    assert in_admin(client, dale, owner=green.pk).status_code == 302


def test_an_army_in_a_battle_can_only_be_renamed(cast, desk):
    war.fight(cast)
    army, before = cast.campaign.armies.get(key="r1"), read_state(cast.campaign)
    elsewhere = cast.campaign.provinces.get(key="a").pk
    count = next(name for name in desk.form("edit_army", "?army=r1") if name.endswith("0-count"))
    for refused in (
        in_admin(desk.client, army, **{"regiments-0-count": 99}),
        in_admin(desk.client, army, province=elsewhere),
        in_admin(desk.client, army, "delete"),
        desk.submit("edit_army", WHY | {count: 99}, "?army=r1"),
    ):
        assert "battle at Dale, and the briefings list it" in refused.text
    assert read_state(cast.campaign) == before
    assert in_admin(desk.client, army, name="The Guard").status_code == 302


def test_the_army_form_says_whose_each_province_is(cast, desk):
    cast.campaign.provinces.filter(key="c").update(owner=None)
    page = desk.client.get(desk.url("edit_army", "?army=r1")).text
    assert ">Dale · Blues</option>" in page
    assert ">Cairn · Neutrals</option>" in page


def test_no_army_is_brought_into_a_battle(cast, desk):
    war.fight(cast)
    campaign, before = cast.campaign, read_state(cast.campaign)
    dale = campaign.provinces.get(key="d")
    new = {"province": dale.pk, "side": cast.player.side_id, "row-0-count": 5}
    new["row-0-unit"] = campaign.units.get(key="spear").pk
    assert "A battle is being fought at Dale" in desk.submit("edit_army", WHY | new).text
    assert read_state(campaign) == before


def test_no_army_is_left_without_regiments(cast, client_of):
    client, campaign, url = client_of(cast.master), cast.campaign, reverse("admin:map_army_add")
    new = {"campaign": campaign.pk, "province": campaign.provinces.first().pk, "edit_reason": "New"}
    added = client.post(url, fields_of(client.get(url)) | new)
    emptied = in_admin(client, campaign.armies.get(key="b1"), **{"regiments-0-DELETE": "on"})
    for refused in (added, emptied):
        assert "An army needs at least one regiment" in refused.text
    assert not campaign.armies.filter(regiments=None).exists()


def test_admin_says_which_campaign_each_side_belongs_to(cast, client_of):
    client, other = (
        client_of(cast.master),
        Campaign.objects.create(name="Other", ruleset="provinces"),
    )
    assert "Reds (" not in client.get(reverse("admin:map_army_changelist")).text
    ruleset_of(other).load(other, war.SCENARIO)
    other.seats.create(user=cast.master.user, role="master")
    for page in ("map_army_changelist", "map_army_add", "map_province_changelist"):
        text = client.get(reverse(f"admin:{page}")).text
        assert ("Reds (The Test War)" in text, "Reds (Other)" in text) == (True, True), page
    treasuries = client.get(reverse("admin:map_realm_changelist")).text
    assert treasuries.count('class="field-campaign_name">Other<') == 3
