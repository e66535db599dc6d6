import pytest

from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from tests.support.war import SCENARIO, army

pytestmark = pytest.mark.django_db

SOUND = SCENARIO | {
    "sides": {key: SCENARIO["sides"][key] for key in ("red", "blue")},
    "provinces": {
        "b": {"name": "Brook", "owner": "red", "borders": ["d"], "fort": True, "income": 10},
        "d": {"name": "Dale", "owner": "blue", "fort": True, "income": 10},
    },
}


def problems(**changes):
    campaign = Campaign.objects.create(name="War", ruleset="provinces")
    scenario = SOUND | {key: SOUND.get(key, {}) | more for key, more in changes.items()}
    ruleset_of(campaign).load(campaign, scenario)
    return ruleset_of(campaign).problems(campaign)


def test_a_sound_war_has_none():
    assert problems() == []


def test_a_campaign_with_no_map():
    campaign = Campaign.objects.create(name="War", ruleset="provinces")
    assert ruleset_of(campaign).problems(campaign) == ["The map has no provinces yet."]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"provinces": {"x": {"name": "Isle"}}}, ["No side can reach 1 province: Isle."]),
        ({"provinces": {"x": {"name": "Isle", "owner": "red"}}}, ["rest of the war: Isle."]),
        ({"provinces": {"d": {"owner": "blue"}}}, ["Blues: the side has no fort", "no income"]),
        ({"sides": {"green": {}}}, ["owns no province", "has no army"]),
        (
            {"races": {"elves": {"name": "Elves"}}, "sides": {"blue": {"race": "elves"}}},
            ["Elves: the race has no units"],
        ),
        ({"units": {"spear": {"race": "men", "kind": "hero", "cost": 9}}}, ["cannot scout"]),
        ({"armies": {"n": army("neutral", "b", n1=("spear", 1))}}, ["first turn: Brook."]),
        ({"rules": {"army_value_cap": 400}}, ["Reds: an army is already worth more"]),
        ({"rules": {"provinces_to_win": 3}}, ["more provinces than the map has"]),
        ({"rules": {"provinces_to_win": 1}}, ["already owns enough"]),
    ],
)
def test_each_problem_is_named(changes, expected):
    for problem, part in zip(problems(**changes), expected, strict=True):
        assert part in problem
