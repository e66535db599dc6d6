import re

import pytest
from django.template.loader import render_to_string

from campaign.core.models import Campaign
from campaign.core.setting_groups import TIME_LIMITS
from campaign.map.world import rules_of
from campaign.provinces import points_rulebook
from campaign.provinces.house_rules import ProvinceRulesForm
from campaign.provinces.rulebook import CAMPAIGN_FIELDS, CHAPTERS, RULES, rulebook
from campaign.rules import codec
from campaign.rules.house_rules import declared
from campaign.rules.provinces import Rules
from tests.support.forms import fields_of, untouched
from tests.support.war import make_war

EVERYTHING_CHANGED = {
    "fog": "none",
    "head_on": "pass",
    "table": [
        {"up_to": 1000, "draw": 0, "victory": 160},
        {"up_to": None, "draw": None, "victory": None},
    ],
    "crossing": "every",
    "meeting_deployment": "<b>Corners</b>",
    "loser_reserve": "retreats",
    "wounded_kinds": [],
    "provinces_to_win": 5,
    "last_turn": 12,
    "army_value_cap": 1500,
    "minimum_income": 50,
    "garrisons": [9, 4, 1],
    "garrison_holds": 2,
    "capital_fortress": False,
    "max_repeats": 0,
}


def rules_form(campaign, data):
    return ProvinceRulesForm(rules_of(campaign), data)


def posted(rules=None, **typed):
    campaign = Campaign(rules=rules or {})
    data = untouched(rules_form(campaign, None))
    for name, value in typed.items():
        data.setlist(name, value if isinstance(value, list) else [value])
    return rules_form(campaign, data)


def book(campaign):
    panel = rulebook(campaign)
    return render_to_string(panel.template, panel.context)


def test_the_form_and_the_book_leave_nothing_out():
    wars = [{}, {"armies": "points", "series": 1}]
    groups = [each for rules in wars for each in rules_form(Campaign(rules=rules), None).groups()]
    under_a_heading = {field.name for title, group in groups if title for field in group}
    assert under_a_heading == set(declared(Rules)) - {"armies", "starting_points"}
    assert under_a_heading >= set(EVERYTHING_CHANGED)
    assert {rule.rule for rule in declared(Rules).values()} < {*RULES, *points_rulebook.RULES}
    assert set(CAMPAIGN_FIELDS.values()) < set(RULES)
    assert {key for _, keys in CHAPTERS for key in keys} == set(RULES)


@pytest.mark.parametrize("rules", [{}, EVERYTHING_CHANGED])
def test_saving_an_untouched_form_changes_nothing(rules):
    form = posted(rules)
    assert form.is_valid(), form.errors
    assert form.rules() == rules


def open_folds(page):
    folds = [*page.context["rules"].folds(), *page.context["general"].folds()]
    titles = [fold.title for fold in folds if fold.title and fold.is_open]
    assert page.text.count('<details class="unfold" open>') == len(titles)
    return titles


def test_a_fold_hides_no_error_and_counts_its_changed_values(cast, client_of):
    Campaign.objects.update(**TIME_LIMITS, resolve_when_ready=True)
    master, url = client_of(cast.master), cast.campaign.url("setup:house_rules")
    page = master.get(url)
    assert open_folds(page) == []

    data = fields_of(page)
    data["fog"], data["campaign-idle_turns"], data["reason"] = "none", "0", "Why not"
    assert open_folds(master.post(url, data)) == ["On the map", "When people are away"]

    data["campaign-idle_turns"], data["campaign-friendly_coins"] = "2", "5"
    assert master.post(url, data).status_code == 302
    page = master.get(url)
    assert open_folds(page) == []
    assert re.findall(r'<summary>([^<]+) <span class="badge gold">Changed: 1', page.text) == [
        "On the map",
        "Friendlies",
    ]


def test_invasions_are_asked_about_only_where_they_apply_or_were_changed(cast, client_of):
    def asks():
        page = client_of(cast.master).get(cast.campaign.url("setup:house_rules"))
        return "garrison_holds" in fields_of(page)

    assert not asks()
    Campaign.objects.update(rules={"max_repeats": 3})
    assert asks()
    Campaign.objects.update(rules={})
    cast.campaign.provinces.filter(key="d").update(invasion=True)
    assert asks()


def test_an_emptied_minimum_income_is_none_at_all():
    form = posted({"minimum_income": 50}, minimum_income="")
    assert form.is_valid(), form.errors
    assert form.rules() == {}


def test_a_stored_empty_table_is_the_standard_one():
    assert rules_of(Campaign(rules={"table": None})) == Rules()


def test_stored_states_leave_out_the_text_of_a_briefing():
    assert codec.dump(Rules(meeting_deployment="Corners")) == codec.dump(Rules())
    assert "meeting_deployment" not in codec.dump(Rules())


def test_changes_are_put_in_words():
    two_rows = [{"up_to": 300}, {"draw": 10, "victory": 50}]
    form = posted(
        {"table": two_rows},
        fog="none",
        table_last_victory="60",
        wounded_kinds=["monster", "hero"],
        last_turn="9",
        capital_fortress=[],
    )
    assert form.is_valid(), form.errors
    masters = "up to 300 (the masters decide the result)"
    assert list(form.changes()) == [
        "Fog of war: only its own surroundings → everything but orders",
        f"Result table: {masters}, over 300 (Draw 0–10, Victory 11–50, Rout 51+)"
        f" → {masters}, over 300 (Draw 0–10, Victory 11–60, Rout 61+)",
        "Who may be only wounded: warriors → heroes, monsters",
        "Last turn: none → 9",
        "The capital counts as a fortress: yes → no",
    ]


def test_the_log_has_a_changed_table_in_words(db, client_of):
    campaign = make_war({}).campaign
    master, url = client_of(campaign.seats.masters().get()), campaign.url("setup:house_rules")
    data = fields_of(master.get(url))
    data["table_last_victory"], data["reason"] = "300", "Longer games"
    assert master.post(url, data).status_code == 302
    before, after = str(campaign.log.first()).split(" → ")[:2]
    assert before.startswith("Changed the house rules: Result table: up to 300 (the masters decide")
    assert before.endswith("over 1500 (Draw 0–100, Victory 101–250, Rout 251+)")
    assert "over 1500 (Draw 0–100, Victory 101–300, Rout 301+)" in after


def test_a_table_that_the_first_release_logged_is_shown_in_words(cast, client_of):
    def logged(victory):
        first = {"up_to": 300, "draw": None, "victory": None}
        last = {"up_to": None, "draw": 10, "victory": victory}
        return f"{first}, {last}"

    changes = f"Result table: {logged(50)} → {logged(60)}; Last turn: — → 9"
    cast.campaign.log.create(template="Changed: %(changes)s", params={"changes": changes})
    for url in (cast.campaign.url("turns:desk"), "/admin/core/logentry/"):
        page = client_of(cast.master).get(url).text
        assert "Rout 51+) → up to 300 (the masters decide the result), over 300 (Draw 0–10" in page
        assert "Victory 11–60, Rout 61+); Last turn: — → 9" in page


def test_rows_of_the_table_are_added_removed_and_sorted():
    form = posted(table_0_up_to="", table_5_up_to="600", table_5_draw="25", table_5_victory="99")
    assert form.is_valid(), form.errors
    assert [row["up_to"] for row in form.rules()["table"]] == [500, 600, 750, 1000, 1500, None]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"table_1_draw": "lots"}, "Row 2: use whole numbers"),
        ({"table_1_draw": "999"}, "Row 2: give a limit for a Draw"),
        ({"table_last_victory": ""}, "Row 7: give a limit for a Draw"),
        ({"table_1_up_to": ""}, "Row 2: give the value"),
        ({"table_1_up_to": "750"}, "must rise"),
        ({"garrisons": ["1", "2"]}, "three"),
        ({"last_turn": "0"}, "greater than or equal to 1"),
    ],
)
def test_a_bad_value_is_named_and_kept(typed, cause):
    form = posted(**typed)
    assert cause in str(form.errors)
    kept = untouched(form)
    assert all(sorted(kept.getlist(n)) == v or kept[n] == v for n, v in typed.items())


def test_the_book_of_a_campaign_with_no_map_has_the_usual_rules(db):
    page = book(Campaign.objects.create(name="New", ruleset="provinces"))
    assert "every setting is at its default" in page and "Changed" not in page
    assert "301–500" in page and "21–85" in page and "the weaker is halted" in page


def test_the_book_marks_changes_and_drops_what_they_replace(db):
    page = book(make_war({"rules": EVERYTHING_CHANGED}, start=False, overdue="dice").campaign)
    assert "they pass each other by" in page and "the weaker is halted" not in page
    assert "settle it by dice" in page
    assert "In the base rules: carry it over once, then settle it by dice." in page
    assert "&lt;b&gt;Corners" in page
    assert "1–160" in page and "301–500" not in page
    assert "Spearmen" in page and "≤ 12" in page


def test_the_book_leaves_out_the_rolls_that_are_never_made(db):
    text = book(make_war({"rules": {"orders": ["march"], "hidden_marches": False}}).campaign)
    assert "Marches abroad is discovered" in text
    assert "march roll" not in text
    assert "stealth roll" not in text
