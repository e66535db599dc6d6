from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from campaign.rules import codec
from campaign.rules import provinces as war
from campaign.rules.dice import Dice
from campaign.rules.house_rules import from_keys
from campaign.rules.invasion import Status
from campaign.rules.provinces import events, points_events
from tests.rules.cases import cases_in, check
from tests.rules.provinces.wars import SIDES, Turn, random_dealings, random_state

HOUSE = {
    "armies": "points",
    "fort_bonus": 10,
    "support_bonus": 15,
    "points_cap": 900,
    "attrition": {"routed": 60},
    "score_for": {"win": 3, "draw": 1},
}


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("points.yaml")))
def test_case(case):
    check(case)


def in_points(rng, marked=0.15, **house):
    state = random_state(rng, marked=marked)
    return replace(
        state,
        world=replace(state.world, rules=from_keys(war.Rules, HOUSE | house), races={}, units={}),
        sides=dict.fromkeys(SIDES, war.Side("", 200)),
        armies={
            key: replace(army, regiments={}, points=rng.choice((1, 7, 99, 350, 1000)))
            for key, army in state.armies.items()
        },
    )


def wild_orders(rng, state, side):
    own = {key: army for key, army in state.armies.items() if army.side == side}
    new, places = f"{side}{state.turn}", state.world.provinces
    keys = [*own, new]
    return war.Orders(
        purchases=(
            war.Purchase(at=rng.choice(list(places)), army=new, points=rng.randint(0, 250)),
        ),
        transfers=tuple(
            war.Transfer(from_army=rng.choice(keys), army=rng.choice(keys), points=points)
            for points in (1, 99)
        ),
        armies={
            key: war.Order(rng.choice(list(war.OrderKind)), rng.choice(places[army.at].borders))
            for key, army in own.items()
        },
    )


def wild_report(rng, battle):
    result = rng.choice(list(war.Result))
    winner = None if result == war.Result.DRAW else rng.choice(battle.parties)
    halves = {party: war.Half(withdraw=rng.random() < 0.3) for party in battle.parties}
    return war.ProvinceReport(halves=halves, verdict=war.Verdict(result, winner))


def wild_war(seed):
    rng = Random(seed)
    state = in_points(rng)
    for _ in range(6):
        dice = Dice(f"{seed}/{state.turn}")
        orders = {side: wild_orders(rng, state, side) for side in SIDES}
        progress = war.move(state, orders, dice)
        reports = {
            k: wild_report(rng, b) for k, b in progress.battles.items() if rng.random() < 0.8
        }
        options = {
            "carry": list(progress.battles),
            "invasions": {key: rng.choice(list(Status)) for key in progress.state.invasions},
            "dealings": random_dealings(rng) if seed % 2 else None,
        }
        closed = war.close(progress, reports, dice, **options)
        yield Turn(state, orders, dice, progress, reports, options, closed)
        state = closed.state


@pytest.fixture(scope="module")
def turns():
    return [turn for seed in range(30) for turn in wild_war(seed)]


def points(state):
    return Counter({key: army.points for key, army in state.armies.items()})


def test_every_point_is_accounted_for(turns):
    seen = set()
    for turn in turns:
        expected = points(turn.state)
        for event in turn.progress.events + turn.closed.events:
            seen.add(type(event))
            match event:
                case points_events.PointsBought(purchase=bought):
                    expected[bought.army] += bought.points
                case points_events.PointsTransferred(transfer=moved):
                    expected.update({moved.from_army: -moved.points, moved.army: moved.points})
                case events.Fell() | events.Destroyed():
                    expected[event.figures.army] -= event.figures.count
        assert points(turn.closed.state) == expected
        assert all(a.points > 0 and not a.regiments for a in turn.closed.state.armies.values())
    assert seen >= {points_events.PointsBought, points_events.PointsTransferred, events.Destroyed}
    of_regiments = {events.ScoutsReturned, events.ScoutsSpotted, events.WoundedRecovered}
    assert not seen & {*of_regiments, events.ArmySplit, events.Deserted, events.Withdrew}


def test_bonuses_change_only_the_size_of_the_game(turns):
    assert any(b.table != b.values for turn in turns for b in turn.progress.battles.values())
    for turn in turns:
        plain = replace(turn.state.world.rules, fort_bonus=0, support_bonus=0, points_cap=None)
        state = replace(turn.state, world=replace(turn.state.world, rules=plain))
        progress = war.move(state, turn.orders, turn.dice)
        closed = war.close(progress, turn.reports, turn.dice, **turn.options)
        assert closed.events == turn.closed.events
        assert closed.state.armies == turn.closed.state.armies


def test_the_form_and_the_engine_agree(turns):
    for turn in turns:
        for side, view in war.side_views(turn.state).items():
            plan = war.plan(turn.state.world, view, turn.orders[side])
            told = [event for event in turn.progress.events if event.known_to(side)]
            assert plan.events == told[: len(plan.events)]


def test_a_side_is_told_only_of_its_own_armies_and_score(turns):
    for turn in turns:
        armies = turn.state.armies | turn.progress.state.armies
        for side in SIDES:
            told = [e for e in turn.progress.events + turn.closed.events if e.known_to(side)]
            told += [
                war.brief_in_points(turn.progress, province, side)
                for province, battle in turn.progress.battles.items()
                if side in battle.forces
            ]
            text = repr(told)
            assert not [k for k, army in armies.items() if army.side != side and f"'{k}'" in text]
            assert war.side_view(turn.closed.state, side).scores.keys() == {side}
        assert war.public_view(turn.closed.state).scores == {}


def test_values_survive_storage(turns):
    for turn in turns[::6]:
        for value in (turn.progress, turn.closed, *turn.orders.values()):
            assert codec.load(type(value), codec.dump(value)) == value


def test_an_amendment_made_at_once_gives_the_right_points_and_score(turns):
    rng = Random(0)
    for turn in turns:
        reports = {key: wild_report(rng, turn.progress.battles[key]) for key in turn.reports}
        was = turn.closed.state
        would = war.close(turn.progress, reports, turn.dice, **turn.options).state
        state, changes = war.adjust(was, would, was)
        assert state.earned == would.earned
        if all(change.applies for change in changes):
            assert points(state) == points(would)


def test_the_score_names_the_winner_and_can_end_the_war():
    state = in_points(Random(0), score_to_win=50)
    assert war.ending(state) is None
    land = Counter(state.owners.values())
    awarded = replace(state, awards={"green": 50 - land["green"]})
    assert war.ending(awarded) == war.Ending("score", ("green",))


@pytest.mark.parametrize(
    "house",
    [{}, {"orders": ["attack"]}, {"hidden_marches": False}, {"army_value_cap": 1000}],
    ids=str,
)
def test_bots_give_only_legal_orders_and_their_war_ends(house):
    state = in_points(Random(1), marked=0, score_to_win=40, **house)
    while not war.ending(state):
        assert state.turn < 100
        dice = Dice(str(state.turn))
        views = war.side_views(state)
        orders = {side: war.bot_orders(state.world, view, dice) for side, view in views.items()}
        progress = war.move(state, orders, dice)
        assert not [event for event in progress.events if event.kind.endswith("refused")]
        rules = state.world.rules
        reports = {key: war.roll_report(rules, b, dice) for key, b in progress.battles.items()}
        state = war.close(progress, reports, dice).state
