"""One declaration gives a house rule its scenario key, form field, log line and rulebook entry."""

from dataclasses import dataclass
from typing import Annotated, Literal

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from campaign.core.house_rules import HouseRulesForm, Setting, settings_by_rule
from campaign.core.models import Campaign
from campaign.core.rulesets import RULESETS
from campaign.grid.rulebook import rule_texts, rulebook
from campaign.rules import grid
from campaign.rules.errors import RuleError
from campaign.rules.house_rules import (
    AnyOf,
    FreeText,
    Number,
    Numbers,
    OneOf,
    YesOrNo,
    changed_keys,
    declared,
    house_rule,
    included,
    scenario_keys,
    values_of,
)
from campaign.rules.schema import Invalid, Model, parse
from tests.support.forms import untouched


@dataclass(frozen=True)
class Weather:
    winter: bool = house_rule(False, YesOrNo(), "Winter", "Snow falls.")


@dataclass(frozen=True)
class Rules:
    toll: int = house_rule(
        5, Number(most=50, form_most=20), "Toll", "Paid at a bridge.", rule="X1", group="Roads"
    )
    ford: Literal["open", "shut"] = house_rule(
        "open", OneOf({"open": "Passable", "shut": "Flooded"}), "Fords", "In spring.", rule="X2"
    )
    weather: Weather = included(Weather, rule="X2", group="Roads")

    def __post_init__(self):
        if self.weather.winter and self.ford == "shut":
            raise Invalid("Frozen fords do not flood.")


class Scenario(Model):
    rules: Annotated[Rules, scenario_keys(Rules)] = Rules()


def test_a_scenario_sets_own_and_included_rules_side_by_side():
    rules = parse(Scenario, {"rules": {"toll": 50, "winter": "yes", "ford": None}}).rules
    assert rules == Rules(toll=50, weather=Weather(winter=True))
    assert changed_keys(rules) == {"toll": 50, "winter": True}


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"toll": 51}, "rules.toll: This must be at most 50."),
        ({"toll": 0}, "rules.toll: This must be at least 1."),
        ({"ford": "dry"}, "rules.ford: Expected one of: open, shut."),
        ({"weather": {}}, "rules.weather: There is no such key."),
        ({"ford": "shut", "winter": True}, "rules: Frozen fords do not flood."),
        ([], "rules: Expected a set of keys."),
    ],
)
def test_a_scenario_is_told_which_key_is_wrong(keys, problem):
    with pytest.raises(RuleError) as error:
        parse(Scenario, {"rules": keys})
    assert str(error.value) == problem


def test_the_form_has_each_rule_under_its_heading_with_its_default():
    form = HouseRulesForm(Rules(toll=7))
    groups = [(title, [field.name for field in group]) for title, group in form.groups()]
    assert groups == [("Roads", ["toll", "winter"]), ("", ["ford"])]
    assert (form["toll"].label, form["toll"].value()) == ("Toll", 7)
    assert form["toll"].help_text == "Paid at a bridge. In the base rules: 5."


def test_the_form_keeps_a_number_that_only_a_scenario_could_set():
    typed = {"toll": 30, "ford": "open"}
    assert set(HouseRulesForm(Rules(), typed).errors) == {"toll"}
    assert HouseRulesForm(Rules(toll=30), typed).is_valid()


def test_the_form_refuses_rules_that_do_not_go_together():
    form = HouseRulesForm(Rules(), {"toll": 5, "ford": "shut", "winter": "on"})
    assert form.non_field_errors() == ["Frozen fords do not flood."]


def test_the_form_gives_what_to_store_and_what_to_log():
    form = HouseRulesForm(Rules(), {"toll": 5, "ford": "open", "winter": "on"})
    assert form.is_valid()
    assert form.rules() == {"toll": 5, "ford": "open", "weather": {"winter": True}}
    assert list(form.changes()) == ["Winter: no → yes"]
    with translation.override("ru"):
        assert list(form.changes()) == ["Winter: нет → да"]


def test_the_rulebook_has_each_rule_under_its_paragraph():
    assert settings_by_rule(Rules(ford="shut")) == {
        "X1": [Setting("toll", "Toll", "5", "5")],
        "X2": [
            Setting("ford", "Fords", "flooded", "passable"),
            Setting("winter", "Winter", "no", "no"),
        ],
    }


def test_the_grids_rulebook_lists_a_rule_that_its_text_does_not_give():
    @dataclass(frozen=True)
    class WithToll(grid.Rules):
        toll: int = house_rule(5, Number(), "Toll", "Paid at a bridge.", rule="G3")

    assert {rule.rule for rule in declared(grid.Rules).values()} < set(rule_texts(grid.Rules()))
    panel = rulebook(WithToll(toll=8))
    page = render_to_string(panel.template, panel.context)
    assert page.index("G3") < page.index("Toll: <strong>8</strong>") < page.index("G4")
    assert "Victories for a rank" not in page


TYPED_FOR_OWN_KINDS = {
    "table": {"table_last_victory": ["300"]},
    "garrisons": {"garrisons": ["1", "4", "9"]},
    "ends_on": {"ends_on": ["2999-01-01"]},
}


def another_value(rule):
    """What a master types to move a rule off its default."""
    match rule.kind:
        case Number(least=least):
            typed = [str(least + (rule.default == least))]
        case Numbers(labels=labels):
            return {f"{rule.name}_{next(iter(labels))}": ["7"]}
        case YesOrNo():
            typed = [] if rule.default else ["on"]
        case OneOf(labels=labels):
            typed = [next(key for key in labels if key != rule.default)]
        case AnyOf(labels=labels):
            typed = [key for key in labels if key not in rule.default]
        case FreeText():
            typed = ["Corners"]
        case _:
            return TYPED_FOR_OWN_KINDS[rule.name]
    return {rule.name: typed}


# Some rules are asked about only beside these.
OTHER_RULES = {
    "provinces": [{"armies": "points", "series": 3}],
    "invasion": [{"ladder": {"series": 3}}],
}


@pytest.mark.parametrize("key", RULESETS)
def test_every_house_rule_can_be_changed_alone_stored_logged_and_kept(db, key):
    ruleset, campaign = RULESETS[key], Campaign.objects.create(name="New", ruleset=key)
    campaign.provinces.create(key="a", name="Ashford", x=0, y=0, invasion=True)
    asked = {}
    for rules in [*OTHER_RULES.get(key, []), {}]:
        campaign.rules = rules
        blank = ruleset.rules_form(campaign)
        asked |= dict.fromkeys(blank.fields, (rules, values_of(blank.current), untouched(blank)))
    assert set(asked) == set(blank.declared) - {"armies", "starting_points"}
    for name, (rules, defaults, as_shown) in asked.items():
        campaign.rules, data, rule = rules, as_shown.copy(), blank.declared[name]
        for field, typed in another_value(rule).items():
            data.setlist(field, typed)
        form = ruleset.rules_form(campaign, data)
        assert form.is_valid(), form.errors
        [line] = form.changes()
        assert line.startswith(f"{form[name].label}: ") and not set(line) & set("[]{}<>_")

        campaign.rules = form.rules()
        stored = ruleset.rules_form(campaign)
        assert [n for n, value in values_of(stored.current).items() if value != defaults[n]] == [
            name
        ]
        again = ruleset.rules_form(campaign, untouched(stored))
        assert again.is_valid() and again.rules() == campaign.rules
