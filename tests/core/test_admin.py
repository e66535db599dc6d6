import pytest
from django.urls import reverse

from campaign.core.knowledge import view_of
from campaign.core.models import Campaign
from campaign.map.models import Province
from campaign.provinces.ruleset import ProvinceWar
from tests.support.cast import seat_again, tick
from tests.support.forms import fields_of
from tests.support.war import SCENARIO, attack, move


def change_url(row):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


@pytest.fixture
def master(cast, client_of):
    return client_of(cast.master)


def test_an_edit_is_logged_with_who_and_why_and_rebuilds_the_views(cast, master):
    url = change_url(cast.campaign.provinces.get(key="c"))
    form = fields_of(master.get(url))
    master.post(url, form | {"owner": cast.enemy.side_id, "edit_reason": "A treaty"})

    entry = cast.campaign.log.first()
    assert (entry.actor, entry.reason) == (cast.master.user, "A treaty")
    assert str(entry) == "Changed province “Cairn”: Owner: — → Blues"
    assert view_of(cast.campaign.turn, "red")["owners"]["c"] == "blue"


def test_an_edit_needs_a_reason(cast, master):
    url = change_url(cast.campaign.provinces.get(key="c"))
    master.post(url, fields_of(master.get(url)) | {"income": 99})
    assert cast.campaign.provinces.get(key="c").income == 0


def test_a_form_opened_before_the_turn_moved_is_refused(cast, master):
    url = change_url(cast.campaign.provinces.get(key="c"))
    form = fields_of(master.get(url))
    move(cast, red={"r1": attack("c")})

    response = master.post(url, form | {"income": 99, "edit_reason": "Richer"})

    assert "has changed since you opened the page" in response.text
    assert cast.campaign.provinces.get(key="c").owner.key == "red"


def test_a_change_to_an_inline_row_makes_the_form_stale(cast, master):
    army = cast.campaign.armies.get(key="r1")
    form = fields_of(master.get(change_url(army)))
    army.regiments.filter(key="r1a").update(count=7)

    response = master.post(change_url(army), form | {"edit_reason": "Renamed", "name": "Guard"})

    assert "has changed since you opened the page" in response.text
    assert army.regiments.get(key="r1a").count == 7


def test_a_master_adds_and_removes_an_army(cast, master):
    url, campaign = reverse("admin:map_army_add"), cast.campaign
    added = {
        "campaign": campaign.pk,
        "province": campaign.provinces.get(key="a").pk,
        "regiments-TOTAL_FORMS": 1,
        "regiments-0-unit": campaign.units.get(key="troll").pk,
        "regiments-0-count": 2,
        "regiments-0-items": 0,
        "edit_reason": "Raiders",
    }
    master.post(url, fields_of(master.get(url)) | added)
    assert view_of(campaign.turn, "red")["forces"] == {"a": ["neutral"]}

    delete = reverse("admin:map_army_delete", args=[campaign.armies.get(side=None).pk])
    master.post(delete, {"post": "yes"})
    assert view_of(campaign.turn, "red")["forces"] == {"a": ["neutral"]}
    master.post(delete, fields_of(master.get(delete)) | {"edit_reason": "They left"})
    assert view_of(campaign.turn, "red")["forces"] == {}
    assert campaign.log.first().reason == "They left"


def test_another_campaigns_rows_are_neither_offered_nor_accepted(cast, master):
    theirs = cast.rival.campaign.sides.get()
    url = change_url(cast.campaign.provinces.get(key="c"))
    page = master.get(url)
    assert "Rival" not in page.text + master.get(reverse("admin:map_province_changelist")).text

    master.post(url, fields_of(page) | {"owner": theirs.pk, "edit_reason": "Theft"})
    assert not Province.objects.filter(owner=theirs).exists()


def test_a_master_of_two_campaigns_cannot_mix_them(cast, master):
    second = Campaign.objects.create(name="Second", ruleset="provinces")
    ProvinceWar().load(second, SCENARIO)
    seat_again(cast, second)
    url = reverse("admin:map_army_add")
    army = {"campaign": cast.campaign.pk, "province": cast.campaign.provinces.first().pk}
    regiment = {"unit": second.units.first().pk, "count": 1, "items": 0}
    inline = {f"regiments-0-{name}": value for name, value in regiment.items()}
    form = fields_of(master.get(url)) | army | {"edit_reason": "Mixing"}

    for mixed in ({"side": second.sides.first().pk}, inline | {"regiments-TOTAL_FORMS": 1}):
        assert "belong to different campaigns" in master.post(url, form | mixed).text
    assert cast.campaign.armies.count() == 2


def test_an_open_seed_can_be_neither_read_nor_guessed(cast, master):
    turn = cast.campaign.turn
    page = master.get(change_url(turn)).text
    assert turn.seed_hash in page
    assert turn.seed not in page
    guess = master.get(reverse("admin:core_turn_changelist"), {"seed__startswith": turn.seed[0]})
    assert guess.status_code == 400


def test_history_and_the_log_are_read_only(cast, master):
    for row in (cast.campaign.turn, cast.campaign.log.first()):
        assert master.post(change_url(row), {"edit_reason": "Forgery"}).status_code == 403


def test_settings_take_effect(cast, master):
    url = change_url(cast.campaign)
    master.post(url, fields_of(master.get(url)) | {"overdue": "dice", "edit_reason": "Pace"})
    tick(cast.campaign)
    assert cast.campaign.overdue == "dice"
    assert cast.campaign.turn.number == 1
