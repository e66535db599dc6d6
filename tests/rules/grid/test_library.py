"""What the site asks of the rules beyond playing a turn."""

from collections import Counter
from dataclasses import replace

import pytest

from campaign.rules import grid
from campaign.rules.dice import Dice
from campaign.rules.errors import RuleError
from campaign.rules.grid import Action, GridReport, Obstacle, Order, Rank, Reason


def position(red=None, blue=None, forts=None, **keys):
    squads = {
        "r1": {"side": "red", "at": [0, 0], "rank": "sergeant", **(red or {})},
        "b1": {"side": "blue", "at": [1, 0], "rank": "sergeant", **(blue or {})},
    }
    board = {"width": 3, "height": 3, "forts": forts}
    sides = {"red": {}, "blue": {}}
    document = {"ruleset": "grid", "board": board, "sides": sides, "squads": squads}
    return grid.from_scenario(document | keys)


def clash(state):
    turn = grid.move(state, {"r1": Order(Action.MOVE, ((1, 0),))}, Dice())
    return turn, turn.battles["r1"]


def test_an_offer_names_its_price_its_targets_and_its_lock():
    offers = grid.offers_for(position(), "r1")
    open_to_him = [action for action, offer in offers.items() if offer.available]
    assert open_to_him == [Action.MOVE, Action.ATTACK, Action.REST]
    assert offers[Action.MOVE].routes == (((1, 0),), ((0, 1),))
    assert (offers[Action.SIEGE].morale, offers[Action.SIEGE].needs) == (-3, Rank.MAJOR)
    assert str(offers[Action.SIEGE].lock()) == "Siege needs the rank of Major."


def test_low_morale_locks_attacks_and_sieges():
    offers = grid.offers_for(position({"rank": "major", "morale": -5}), "r1")
    assert offers[Action.ATTACK].obstacle == offers[Action.SIEGE].obstacle == Obstacle.LOW_MORALE
    assert offers[Action.MOVE].available


@pytest.mark.parametrize(
    "order",
    [
        Order(Action.MOVE),
        Order(Action.SIEGE),
        Order(Action.RETREAT),
        Order(reaction=Action.REST),
        Order(options=(Action.MOVE,)),
        Order(Action.REST, commander="r1"),
        Order(cells=((0, 1),)),
    ],
)
def test_an_order_whose_parts_do_not_fit_is_refused(order):
    assert grid.check_order(position({"rank": "major"}), "r1", order).reason == Reason.MALFORMED


def test_a_turn_is_stepped_through_action_by_action():
    state = position()
    turn, _ = clash(state)
    _, closing = grid.close(turn, {"r1": GridReport("red")})
    boards = [step.state.squads for step in grid.steps(state, turn.events + closing)]
    assert [(one["r1"].at, one["r1"].morale, one["b1"].at) for one in boards[:4]] == [
        ((0, 0), 0, (1, 0)),
        ((1, 0), 0, (1, 0)),
        ((1, 0), 2, (1, 0)),
        ((1, 0), 2, (2, 0)),
    ]


def test_dice_do_not_care_who_attacks():
    turn, battle = clash(position({"virtual": 7}))
    mirrored = replace(battle, attacking_side="blue", defending_side="red")
    for dice in (Dice(str(seed)) for seed in range(100)):
        report, _ = grid.fight_by_dice(turn.state, battle, dice)
        assert report == grid.fight_by_dice(turn.state, mirrored, dice)[0]


def test_dice_favour_the_stronger_without_making_him_safe():
    turn, battle = clash(position({"virtual": 6}))  # twice the strength
    reports = (grid.fight_by_dice(turn.state, battle, Dice(str(n)))[0] for n in range(500))
    wins = Counter(report.winner for report in reports)
    assert wins["red"] > 400
    assert wins["blue"] > 5


@pytest.mark.parametrize(
    ("rules", "turn", "owner", "ending"),
    [
        ({"forts_to_win": 2, "last_turn": 3}, 3, "red", None),
        ({"forts_to_win": 1}, 2, "red", grid.Ending(grid.Finish.FORTS, ("red",))),
        ({"forts_to_win": 1}, 2, None, None),
        ({"last_turn": 3}, 4, "blue", grid.Ending(grid.Finish.LAST_TURN, ("blue",))),
        ({"last_turn": 3}, 4, None, grid.Ending(grid.Finish.LAST_TURN, ("blue", "red"))),
    ],
)
def test_the_end(rules, turn, owner, ending):
    state = position(forts={"keep": {"at": [2, 2], "owner": owner}}, rules=rules, turn=turn)
    assert grid.ending_of(state) == ending


def test_the_last_side_with_squads_wins():
    state = position(blue={"side": "red"})
    assert grid.ending_of(state) == grid.Ending(grid.Finish.LAST_STANDING, ("red",))


def test_a_favour_counts_once():
    state, events = grid.grant_favour(position(), "r1")
    assert (state.squads["r1"].morale, events[-1].changes[0].cause) == (1, grid.Cause.FAVOUR)
    with pytest.raises(RuleError, match="only once"):
        grid.grant_favour(grid.from_scenario(grid.to_scenario(state)), "r1")


def test_a_masters_changes_reach_the_whole_army():
    state = position(blue={"side": "red", "at": [0, 0], "army": "r1"})
    state, _ = grid.appoint(state, "b1", Rank.MAJOR)
    state, _ = grid.adjust_morale(state, "r1", -9)
    assert {(squad.army, squad.morale) for squad in state.squads.values()} == {("b1", -5)}
