from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from campaign.rules import codec
from campaign.rules import provinces as war
from campaign.rules.dice import Dice
from campaign.rules.errors import RuleError
from campaign.rules.provinces import events
from campaign.rules.provinces.prizes import pay_prizes
from tests.rules.provinces.wars import SIDES, random_army, random_state, random_war


@pytest.fixture(scope="module")
def plain_turns():
    return [turn for seed in range(30) for turn in random_war(seed)]


@pytest.fixture(scope="module")
def turns(plain_turns):
    return plain_turns + [turn for seed in range(30) for turn in random_war(seed, diplomacy=True)]


def figures(state):
    return Counter({k: r.count for a in state.armies.values() for k, r in a.regiments.items()})


def change(event):
    match event:
        case events.Recruited():
            return {event.recruit.regiment: event.recruit.count}
        case events.Shifted():
            return {event.regiment: -event.count, event.into: event.count}
        case events.WoundedRecovered():
            return {event.figures.regiment: event.figures.count}
        case (
            events.Fell()
            | events.Destroyed()
            | events.Deserted(came_back=False)
            | events.ScoutsReturned(outcome="lost")
        ):
            return {event.figures.regiment: -event.figures.count}
    return {}


def backwards(mapping):
    return dict(reversed(mapping.items()))


def told(side, happened):
    return [event for event in happened if event.known_to(side)]


def with_prizes(turn):
    """The turn's end after prizes for friendlies, of which some are taken back."""
    rng = Random(turn.state.turn)
    return pay_prizes(turn.closed, {side: rng.randint(-400, 100) for side in SIDES})


def test_every_coin_of_a_prize_is_told_to_its_side_alone(turns):
    for turn in turns:
        closed = with_prizes(turn)
        for key, side in closed.state.sides.items():
            paid = [e.coins for e in told(key, closed.events) if isinstance(e, events.PrizePaid)]
            assert side.treasury == turn.closed.state.sides[key].treasury + sum(paid) >= 0


def test_the_random_wars_reach_every_kind_of_event(turns):
    seen = {type(e) for turn in turns for e in turn.progress.events + with_prizes(turn).events}
    kinds = {kind for kind in events.Event.__subclasses__() if kind.__module__ == events.__name__}
    assert kinds - seen == set()


def test_every_figure_is_accounted_for(turns):
    for turn in turns:
        expected = figures(turn.state)
        for event in turn.progress.events + turn.closed.events:
            expected.update(change(event))
        assert figures(turn.closed.state) == expected


def test_the_order_of_orders_and_reports_does_not_matter(turns):
    for turn in turns:
        state = replace(turn.state, armies=backwards(turn.state.armies))
        orders = {
            side: replace(sheet, regroup=backwards(sheet.regroup), armies=backwards(sheet.armies))
            for side, sheet in backwards(turn.orders).items()
        }
        reports = {
            province: replace(report, halves=backwards(report.halves))
            for province, report in backwards(turn.reports).items()
        }
        progress = war.move(state, orders, turn.dice)
        assert progress == turn.progress
        assert war.close(progress, reports, turn.dice, **turn.options) == turn.closed


def test_values_survive_storage(turns):
    for turn in turns[::4]:
        views = war.side_views(turn.progress).values()
        for value in (
            turn.progress,
            turn.closed,
            *views,
            *turn.orders.values(),
            *turn.reports.values(),
        ):
            assert codec.load(type(value), codec.dump(value)) == value


def test_the_form_and_the_engine_agree(turns):
    for turn in turns:
        in_play = set(SIDES) - set(war.sides_out(turn.state))
        for side, view in war.side_views(turn.state).items():
            plan = war.plan(turn.state.world, view, turn.orders[side], in_play)
            assert plan.events == told(side, turn.progress.events)[: len(plan.events)]
            assert plan.treasury == turn.progress.state.sides[side].treasury
            assert plan.armies.keys() == war.side_view(turn.progress, side).armies.keys()


def test_exactly_the_offered_marches_are_accepted(turns):
    for turn in turns[::4]:
        plan = war.plan(turn.state.world, war.side_view(turn.state, "red"))
        for army in plan.armies:
            offered = {o.target for o in plan.options(army) if o.kind == war.OrderKind.MARCH}
            for target in turn.state.world.provinces:
                try:
                    plan.check_order(army, war.Order(war.OrderKind.MARCH, target))
                except RuleError:
                    assert target not in offered
                else:
                    assert target in offered


def test_what_a_side_may_not_know_changes_nothing_that_it_is_shown(turns):
    """A distant side appears, and a spy who stays hidden."""
    rng = Random(0)
    for turn in turns:
        state, view = turn.state, war.side_view(turn.state, "red")
        later = (war.side_view(now, "red") for now in (turn.progress, turn.closed.state))
        seen = set(view.owners).union(*(each.owners for each in later))
        spy = replace(
            random_army(rng, "spy", rng.choice(sorted(seen or ["p0"])), "blue"), hidden=True
        )
        spies = {} if state.allied("blue", state.owners.get(spy.at)) else {"spy": spy}
        borders = state.world.provinces | {"far": war.Province(income=99)}
        changed = replace(
            state,
            world=replace(state.world, provinces=borders),
            sides=state.sides | {"grey": war.Side("men", 7)},
            owners=state.owners | {"far": "grey"},
            armies=state.armies | spies | {"far": random_army(rng, "far", "far", "grey")},
        )
        dice = replace(turn.dice, fixed={"march.spy": 1})
        progress = war.move(changed, turn.orders, dice)
        assert war.side_view(changed, "red") == view
        assert war.side_view(progress, "red") == war.side_view(turn.progress, "red")
        assert told("red", progress.events) == told("red", turn.progress.events)


def test_a_view_is_blind_to_other_sides_numbers_and_to_all_out_of_sight(plain_turns):
    rng = Random(1)
    for turn in plain_turns:
        state, view = turn.state, war.side_view(turn.state, "red")
        armies = {
            key: army if army.side == "red" else random_army(rng, key, army.at, army.side)
            for key, army in state.armies.items()
            if army.side == "red" or (army.at in view.owners and not army.hidden)
        }
        unseen = dict.fromkeys(state.world.provinces.keys() - view.owners.keys(), "green")
        changed = replace(
            state,
            sides=state.sides | {"blue": war.Side("men", 12345)},
            owners=state.owners | unseen,
            armies=armies,
            memory={"red": state.memory["red"]} if state.memory else {},
        )
        assert war.side_view(changed, "red") == view


def test_no_event_names_another_sides_army_or_regiment(turns):
    for turn in turns:
        armies = turn.state.armies | turn.progress.state.armies | turn.closed.state.armies
        for side in SIDES:
            text = repr(told(side, turn.progress.events + turn.closed.events))
            others = [(k, *a.regiments) for k, a in armies.items() if a.side != side]
            assert not [k for keys in others for k in keys if f"'{k}'" in text or f".{k}'" in text]


@pytest.mark.parametrize("seed", range(4))
def test_bots_give_only_legal_orders_and_their_war_ends(seed):
    state = random_state(Random(seed), marked=0)
    while not war.ending(state):
        assert state.turn < 200
        dice = Dice(f"{seed}/{state.turn}")
        views = war.side_views(state)
        orders = {side: war.bot_orders(state.world, view, dice) for side, view in views.items()}
        progress = war.move(state, orders, dice)
        assert not [event for event in progress.events if event.kind.endswith("refused")]
        rules = state.world.rules
        reports = {key: war.roll_report(rules, b, dice) for key, b in progress.battles.items()}
        state = war.close(progress, reports, dice).state
    assert len(war.ending(state).winners) == 1
