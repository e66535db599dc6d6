"""What the site asks of the engine beyond a replay."""

from collections import Counter
from dataclasses import replace

import pytest

from campaign.rules import provinces as war
from campaign.rules.dice import Dice
from campaign.rules.errors import RuleError
from campaign.rules.provinces import Half, Order, OrderKind, Orders, ProvinceReport, RegimentReport
from campaign.rules.provinces.scenario import read_scenario
from tests.rules.provinces.board import document, position

DICE = Dice("interface")
SCOUT = {"red": Orders(armies={"r1": Order(OrderKind.SCOUT, "d", {"r1a": 3})})}


def attack(armies="r1 b: 40 spear; b1 d: 40 spear", target="d", **keys):
    orders = {"red": Orders(armies={"r1": Order(OrderKind.ATTACK, target)})}
    return war.move(position(armies, **keys), orders, DICE)


def report(red=0, blue=0, **more):
    fallen = {"red": ("r1a", red), "blue": ("b1a", blue)}
    halves = {
        side: Half(regiments={key: RegimentReport(fallen=count)})
        for side, (key, count) in fallen.items()
    }
    return ProvinceReport(halves=halves, **more)


def known_to(side, progress):
    return war.side_view(progress, side), [e for e in progress.events if e.known_to(side)]


def test_empty_land_failed_stealth_and_an_unsprung_ambush_read_alike():
    def scouted(armies, die):
        return war.move(position(armies), SCOUT, Dice(fixed={"stealth.r1": die}))

    empty = known_to("red", scouted("r1 b: 9 spear", 1))
    guarded = "r1 b: 9 spear; b1 d: 9 spear"
    spotted = scouted(guarded, 20)
    assert known_to("red", scouted(guarded, 18)) == empty
    assert known_to("red", spotted) == empty
    assert known_to("red", war.commit_ambush(spotted, "d", {})) == empty
    with pytest.raises(RuleError):
        war.brief(spotted, "d", "red")
    sprung = war.commit_ambush(spotted, "d", {"b1a": 2})
    assert war.brief(sprung, "d", "red").values == {"blue": 20, "red": 30}
    with pytest.raises(RuleError, match="No ambush"):
        war.commit_ambush(sprung, "d")


def test_a_briefing_holds_only_the_partys_own_regiments():
    progress = attack(rules="crossing: every")
    red, blue = (war.brief(progress, "d", side) for side in ("red", "blue"))
    assert (list(red.regiments), red.refuges, red.crossing) == (["r1a"], ("b",), "every")
    assert (list(blue.regiments), blue.refuges, blue.crossing) == (["b1a"], ("e",), None)
    with pytest.raises(RuleError):
        war.brief(progress, "d", "green")
    with pytest.raises(RuleError, match="not part of this force"):
        war.check_half(progress, "d", "red", report().halves["blue"])


def test_a_win_with_nobody_standing_needs_approval():
    battle = attack("r1 b: 40 spear; b1 d: 9 spear").battles["d"]
    assert war.judge(war.Rules(), battle, report(red=30, blue=9)).needs_approval
    assert not war.judge(war.Rules(), battle, report(red=30, blue=8)).needs_approval


def test_close_says_what_it_waits_for():
    progress = attack("r1 b: 9 spear; b1 d: 9 spear")
    with pytest.raises(RuleError, match="no report"):
        war.close(progress, {}, DICE)
    with pytest.raises(RuleError, match="needs a verdict"):
        war.close(progress, {"d": report()}, DICE)


def test_options_carry_their_odds():
    state = position("r1 c hidden: 9 spear")
    options = war.plan(state.world, war.side_view(state, "red")).options("r1")
    assert {
        war.Option(OrderKind.HOLD, march=10),
        war.Option(OrderKind.ATTACK, "c"),
        war.Option(OrderKind.MARCH, "b"),
        war.Option(OrderKind.MARCH, "d", march=10),
        war.Option(OrderKind.SCOUT, "d", march=10, stealth=12, scouting=12),
    } <= set(options)


@pytest.mark.parametrize(
    ("regiments", "can"),
    [
        ("3 spear", False),
        ("3 spear, 1 troll", True),
        ("2 spear, 10 levy", False),
        ("31 levy", True),
    ],
)
def test_scouting_is_offered_only_to_an_army_that_can_do_it(regiments, can):
    state = position(f"r1 a: {regiments}")
    options = war.plan(state.world, war.side_view(state, "red")).options("r1")
    assert any(option.kind == OrderKind.SCOUT for option in options) == can


def test_an_owner_out_of_sight_is_remembered_with_its_turn():
    orders = {"red": Orders(armies={"r1": Order(OrderKind.MARCH, "b")})}
    state = war.close(war.move(position("r1 c: 9 spear"), orders, DICE), {}, DICE).state
    state = replace(state, owners=state.owners | {"f": "blue"})
    assert war.side_view(state, "red").last_seen == {"f": war.Sighting("green", 1)}


def test_the_public_sees_nothing_and_the_masters_everything():
    progress = attack()
    assert war.public_view(progress) == war.View(side=None, turn=1, moved=True)
    whole = war.master_view(progress)
    assert (whole.armies, list(whole.battles)) == (progress.state.armies, ["d"])


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (None, None),
        (war.Army("blue", "d", {"b1a": war.Regiment("spear", 3)}), None),
        (war.Army("blue", "d", {"b1a": war.Regiment("spear", 50)}), ("e", 45)),
        (war.Army("blue", "f", {"b1a": war.Regiment("spear", 40)}), ("f", 35)),
    ],
)
def test_a_master_edits_an_army_during_its_battle(edit, expected):
    progress = attack()
    armies = {"r1": progress.state.armies["r1"]} | ({"b1": edit} if edit else {})
    edited = replace(progress, state=replace(progress.state, armies=armies))
    army = war.close(edited, {"d": report(blue=5)}, DICE).state.armies.get("b1")
    assert (army and (army.at, army.regiments["b1a"].count)) == expected


def test_a_carried_battle_is_dropped_when_a_master_removes_a_force():
    state = war.close(attack(), {}, DICE, carry=["d"]).state
    assert war.side_view(state, "green").closed == ("d",)
    assert war.public_view(state).closed == ()
    state = replace(state, armies={"r1": state.armies["r1"]})
    assert war.side_view(state, "green").closed == ()
    assert war.move(state, {}, DICE).battles == {}


def test_a_side_is_announced_out_once():
    closed = war.close(attack("r1 c: 9 spear", "f"), {}, DICE)
    assert [e.side for e in closed.events if e.kind == "provinces.side_out"] == ["green"]
    assert war.side_view(closed.state, "green").last_seen["f"].owner == "red"
    again = war.close(war.move(closed.state, {}, DICE), {}, DICE)
    assert not [e for e in again.events if e.kind == "provinces.side_out"]


def test_the_ways_to_end():
    assert war.ending(position("", rules="provinces_to_win: 3, last_turn: 1")) is None
    tie = ("blue", "red")
    assert war.ending(position("", rules="provinces_to_win: 2")) == war.Ending("provinces", tie)
    late = replace(position("", rules="last_turn: 1"), turn=2)
    assert war.ending(late) == war.Ending("last_turn", tie)
    assert war.ending(replace(position("b1 d: 1 spear"), owners={"a": "red"})) is None
    alone = replace(position(""), owners={"a": "red"})
    assert war.ending(alone) == war.Ending("last_side", ("red",))


def test_dice_favour_the_stronger_without_making_it_safe():
    def winners(red, blue):
        battle = attack(f"r1 b: {red} spear; b1 d: {blue} spear").battles["d"]
        reports = (war.roll_report(war.Rules(), battle, Dice(str(n))) for n in range(1000))
        return Counter(war.judge(war.Rules(), battle, each).winner for each in reports)

    even, uneven, small = winners(50, 50), winners(80, 40), winners(10, 20)
    assert abs(even["red"] - even["blue"]) < 70
    assert 650 < uneven["red"] < 900
    assert uneven["blue"] > 40
    assert small["blue"] > 3 * small["red"] > 0


@pytest.mark.parametrize(
    ("keys", "where"),
    [
        ({"provinces": "a: {borders: [z]}"}, "provinces.a.borders"),
        ({"provinces": "a: {borders: [a]}"}, "provinces.a.borders"),
        ({"provinces": "a: {owner: pink}"}, "provinces.a.owner"),
        ({"sides": "neutral: {race: men}"}, "sides.neutral"),
        ({"races": "orcs: {}"}, "sides.red.race"),
        ({"units": ""}, "armies.r1.regiments.r1a.unit"),
        ({"rules": "table: [{up_to: 5}]"}, "rules.table"),
        ({"rules": "table: [{draw: 5}]"}, "rules.table"),
        ({"invasions": "d: {invader: red, defender: green}"}, "invasions.d.defender"),
    ],
)
def test_a_wrong_scenario_says_where(keys, where):
    with pytest.raises(RuleError, match=f"^{where}: "):
        read_scenario(document("r1 b: 9 spear", **keys))
