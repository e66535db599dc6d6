import re
from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone, translation

from campaign.core.models import Campaign
from campaign.invasions.house_rules import rules_of
from campaign.setup import review, starting_points
from tests.support.cast import make_user

STARTS = starting_points.by_key()


def in_russian(text):
    with translation.override("ru"):
        assert translation.gettext(text) != text
        return translation.gettext(text)


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_each_has_a_picture_two_sentences_and_real_settings(start):
    assert finders.find(start.picture)
    for summary in (start.english_summary, in_russian(start.english_summary)):
        assert len(re.findall(r"\.( |$)", summary)) == 2
    for name, value in start.settings.items():
        field = Campaign._meta.get_field(name)
        assert field.editable and field.clean(value, None) == value


def test_the_front_page_and_the_wizard_offer_them_all_in_the_readers_language(client, client_of):
    russian = {"Accept-Language": "ru"}
    front = client.get("/", headers=russian).text
    new = client_of(make_user("Anyone")).get("/new/")
    for start in STARTS.values():
        assert in_russian(start.english_name) in front
        assert in_russian(start.english_summary) in front
    assert re.findall(r'name="start" value="(\w+)"', new.text) == list(STARTS)
    assert new.context["form"].initial["start"] == "provinces"


def test_a_new_war_ends_after_sixteen_turns(wizard):
    assert wizard.campaign.rules == {"last_turn": 16}
    assert wizard.form("schedule")["last_turn"] == "16"


@pytest.mark.parametrize("start", STARTS)
def test_a_new_campaign_counts_no_setting_as_changed(begin, start):
    assert "Changed:" not in begin(start).text("house_rules")


def test_a_hint_gives_the_starting_points_value_and_a_change_counts_from_it(begin):
    wizard = begin("banners")
    assert "In “Banners on a map”: 16." in wizard.text("schedule")
    assert "In the base rules: none. In" not in wizard.text("schedule")
    assert "In “Banners on a map”: 10." in wizard.text("house_rules")
    wizard.submit("house_rules", {"fort_bonus": "0"})
    assert re.findall(r"Changed: (\d+)", wizard.text("house_rules")) == ["1"]


def test_a_war_is_asked_about_invasions_only_once_a_province_is_marked_for_them(begin):
    wizard = begin("banners")
    assert "falls only to an invasion" not in wizard.text("house_rules")
    wizard.submit("house_rules", {"fort_bonus": "0"})
    wizard.campaign.refresh_from_db()
    assert wizard.campaign.rules["series"] == 1
    wizard.campaign.provinces.update(invasion=True)
    assert "falls only to an invasion" in wizard.text("house_rules")


def test_settings_from_before_the_time_limits_do_not_count_as_changed(wizard):
    Campaign.objects.update(overdue=Campaign.Overdue.WAIT, idle_turns=None)
    assert "Changed:" not in wizard.text("house_rules")


def test_a_conquest_league_starts_level_with_free_land_and_an_end(begin):
    wizard = begin("conquest")
    campaign = wizard.campaign
    assert rules_of(campaign).ends_on == timezone.localdate() + timedelta(weeks=12)
    assert campaign.has_friendlies
    assert campaign.provinces.filter(owner=None).count() > 12
    assert {len(province.shape[0]) for province in campaign.provinces.all()} == {6}
    before = campaign.rules
    for step in ("sides", "words", "schedule", "house_rules"):
        assert wizard.submit(step).status_code == 302
    assert campaign.rules == before
    wizard.post("start", {"automate": ""})
    assert review.findings(campaign) == []


def test_banners_start_level_in_points_and_ask_nothing_of_regiments(begin):
    wizard = begin("banners")
    campaign = wizard.campaign
    assert not campaign.units.exists() and not campaign.races.exists()
    assert set(campaign.provinces.values_list("score", flat=True)) == {1, 2, 3}
    totals = {
        (sum(army.points for army in side.armies.all()), sum(p.score for p in side.provinces.all()))
        for side in campaign.sides.all()
    }
    assert len(totals) == 1
    rules = wizard.text("rules")
    campaign.provinces.filter(owner=None).update(invasion=True)
    before, asked = campaign.rules, wizard.form("house_rules")
    assert "support_bonus" in asked and "wounded_kinds" not in asked
    assert "series" in asked and "garrisons" not in asked
    campaign.provinces.update(invasion=False)
    assert "Wins that decide" not in rules and "Scouts, Marches" not in rules
    for step in ("sides", "words", "schedule", "house_rules"):
        assert wizard.submit(step).status_code == 302
    assert campaign.rules == before
    wizard.post("start", {"automate": ""})
    assert review.findings(campaign) == []


def test_scores_follow_the_capitals_and_a_new_map(begin):
    wizard = begin("conquest")
    worth = wizard.campaign.provinces.values_list("capital", "score")
    wizard.submit("sides", {"add": ""})
    assert set(worth.all()) == {(True, 3), (False, 1)}
    asked = {"generate-size": 20, "generate-language": "en", "generate-hexes": "on"}
    wizard.post("map", {"source": "generate", **asked})
    wizard.work()
    assert sorted(worth.all()) == [(False, 1)] * 15 + [(True, 3)] * 5
