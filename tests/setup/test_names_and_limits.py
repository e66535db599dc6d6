import json
from io import BytesIO

import pytest
from django.urls import reverse

from campaign.core.models import Campaign
from campaign.core.sides import MOST_SIDES
from campaign.history import archive
from campaign.rules.errors import RuleError
from tests.support.wizard import FormReader

TAKEN = "Another one has this name."


@pytest.mark.parametrize(("name", "twin"), [("Utah", "utah"), ("Тверь", "ТВЕРЬ")])
def test_a_province_cannot_take_the_name_of_another_in_other_letters(wizard, name, twin):
    one, other = wizard.campaign.provinces.all()[:2]
    wizard.campaign.provinces.filter(pk=one.pk).update(name=name)
    assert TAKEN in wizard.submit("province", {"name": twin}, f"?key={other.key}").text
    assert wizard.submit("province", {"name": twin}, f"?key={one.key}").status_code == 200
    assert wizard.campaign.provinces.get(pk=one.pk).name == twin


@pytest.mark.parametrize("rows", ["provinces", "sides", "races", "units"])
def test_admin_refuses_a_namesake_but_saves_one_that_a_file_brought(wizard, rows):
    one, other = getattr(wizard.campaign, rows).all()[:2]
    table, meta = type(one).objects, one._meta
    table.filter(pk=one.pk).update(name="Тверь")
    url = reverse(f"admin:{meta.app_label}_{meta.model_name}_change", args=[other.pk])

    def save(name):
        values = FormReader(wizard.client.get(url).text).values
        return wizard.client.post(url, values | {"name": name, "edit_reason": "A test"})

    assert TAKEN in save("тверь").text
    table.filter(pk=other.pk).update(name="тверь")
    assert save("тверь").status_code == 302


def test_sides_can_swap_names(wizard):
    one, other, _third = wizard.campaign.sides.all()
    names = {f"side-{one.key}-name": other.name, f"side-{other.key}-name": one.name}
    assert wizard.submit("sides", names).status_code == 302
    assert wizard.campaign.sides.first().name == other.name


def test_a_unit_cannot_take_a_name_from_another_page(wizard, monkeypatch):
    monkeypatch.setattr("campaign.provinces.wizard.forms.ROWS_A_PAGE", 2)
    assert TAKEN in wizard.submit("unit_list", {"row-0-name": "banneret"}, "?race=humans").text


@pytest.mark.parametrize(
    "scenario",
    [
        {"ruleset": "provinces", "provinces": {"a": {}}},
        {"ruleset": "grid", "board": {"width": 3, "height": 3}},
    ],
)
def test_a_scenario_has_no_more_sides_than_the_wizard_allows(cast, scenario):
    def load(count):
        document = scenario | {"sides": {f"s{number}": {} for number in range(count)}}
        return archive.load(BytesIO(json.dumps(document).encode()), cast.stranger)

    before = Campaign.objects.count()
    with pytest.raises(RuleError, match="up to 24 sides"):
        load(MOST_SIDES + 1)
    assert Campaign.objects.count() == before
    assert load(MOST_SIDES).campaign.sides.count() == MOST_SIDES


def test_a_campaign_that_has_more_sides_still_opens_and_loads(begin):
    wizard, file = begin("grid"), BytesIO()
    for number in range(MOST_SIDES):
        wizard.campaign.sides.create(name=f"Old {number}")
    assert wizard.submit("sides").status_code == 302
    assert "up to 24 sides" in wizard.submit("sides", {"add": ""}).text
    assert wizard.client.get(reverse("admin:core_side_add")).status_code == 403
    master = wizard.campaign.seats.get()
    archive.export_for(master, file)
    assert archive.load(BytesIO(file.getvalue()), master.user).campaign.sides.count() == 26


def test_a_fault_counts_only_in_the_chosen_schedule_and_its_limit_is_in_days(wizard):
    too_long = {"orders_minutes_0": 400, "orders_minutes_1": 24 * 60}
    page = wizard.submit("schedule", too_long | {"schedule": "interval"}).text
    assert "A phase can last up to 365 days." in page
    assert "525600" not in page
    hidden = too_long | {"battles_minutes_0": 0, "schedule": "weekly", "orders_time": "20:00"}
    assert wizard.submit("schedule", hidden).status_code == 302
    assert (wizard.campaign.orders_minutes, wizard.campaign.orders_time.hour) == (3 * 24 * 60, 20)
    assert wizard.submit("schedule", {"schedule": "manual", "orders_time": ""}).status_code == 302
