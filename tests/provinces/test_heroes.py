import pytest

from campaign.core.models import MASTERS, PUBLIC
from campaign.core.refusals import Refusal
from campaign.history.actions import rewinding
from campaign.provinces.heroes import hero_names
from campaign.provinces.orders import actions
from tests.history.play import exported, load
from tests.support import war
from tests.support.cast import tick


def name(cast, text, was="", regiment="r1b"):
    cast.campaign.refresh_from_db()
    actions.name_hero(cast.player, cast.campaign.turn.key, "r1", regiment, text, was)


def win(cast, **fallen):
    battle = war.fight(cast)
    war.report(cast.player, battle, **fallen)
    war.report(cast.enemy, battle, b1a=30)
    war.confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    return battle


def told(turn, audience):
    return "\n".join(
        text for line in war.lines_of(turn, audience) for text in (line.text, *line.details)
    )


def test_a_hero_is_named_in_his_armys_panel(cast, client_of):
    client, url = client_of(cast.player), cast.campaign.url
    assert "Name the heroes" in client.get(url("provinces:army", "r1")).text
    assert "Name the heroes" not in client_of(cast.enemy).get(url("provinces:army", "b1")).text
    data = {"turn": cast.campaign.turn.key, "regiment": "r1b", "name": " Odo\n<b>Bold "}
    assert client_of(cast.enemy).post(url("provinces:name_hero", "r1"), data).status_code == 404
    client.post(url("provinces:name_hero", "r1"), data)
    assert "Odo &lt;b&gt;Bold (Captain)" in client.get(url("turns:home")).text


@pytest.mark.parametrize("regiment", ["r1a", "b1a", "nobody"])
def test_only_a_hero_of_that_army_takes_a_name(cast, regiment):
    with pytest.raises(Refusal, match="no such hero"):
        name(cast, "Odo", regiment=regiment)


def test_those_who_fought_read_the_name_and_nobody_else(cast, client_of):
    name(cast, "Odo")
    battle = win(cast, r1b=1)
    assert "Army 1: Odo (Captain) × 1" in told(battle.turn, "red")
    for audience in ("red", "blue", MASTERS):
        assert "Reds: with Odo (Captain)" in told(battle.turn, audience)
    for audience in ("green", PUBLIC):
        assert "Odo" not in told(battle.turn, audience)
    assert "Odo (Captain)" in client_of(cast.enemy).get(battle.get_absolute_url()).text


@pytest.mark.parametrize("later", ["Wat", ""])
def test_a_later_name_changes_no_record(cast, client_of, later):
    name(cast, "Odo")
    battle, client = win(cast), client_of(cast.player)
    name(cast, later, was="Odo")
    assert hero_names(cast.campaign) == ({"r1b": later} if later else {})
    for text in (client.get(battle.get_absolute_url()).text, told(battle.turn, "blue")):
        assert "Odo (Captain)" in text
        assert "Wat" not in text


def test_a_name_outlives_a_roll_back_and_an_export(cast, client_of):
    name(cast, "Odo")
    first = win(cast)
    name(cast, "Wat", was="Odo")
    rewinding.roll_back(cast.master, rewinding.stage_key(cast.campaign), 1, "Again")
    cast.campaign.refresh_from_db()
    assert "Wat (Captain)" in client_of(cast.player).get(war.fight(cast).get_absolute_url()).text
    assert hero_names(cast.campaign, first.turn) == {"r1b": "Odo"}
    loaded = load(exported(cast.master), cast.master.user).campaign
    names = [hero_names(loaded, turn)["r1b"] for turn in loaded.turns.order_by("pk")]
    assert names == ["Odo", "Wat", "Wat"]


def test_a_recruit_does_not_join_a_named_hero(cast):
    name(cast, "Odo")
    saved = actions.recruit(
        cast.player, cast.campaign.turn.key, at="b", unit="captain", figures=1, army="r1"
    )
    regiments = saved.draft.plan.armies["r1"].regiments.values()
    assert [each.count for each in regiments if each.unit == "captain"] == [1, 1]
