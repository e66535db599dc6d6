"""Random campaigns, with orders both lawful and not, and what must hold in all of them."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from random import Random

from campaign.rules import codec, grid
from campaign.rules.dice import Dice
from campaign.rules.grid import Action, Kind, Order, events
from campaign.rules.grid.board import neighbours
from campaign.rules.grid.terms import seniority

SIDES = ["red", "blue", "green"]


@dataclass
class Played:
    before: grid.State
    orders: dict
    dice: Dice
    turn: grid.TurnInProgress
    reports: dict
    after: grid.State
    events: tuple


def random_state(rng):
    cells = [[x, y] for x in range(4) for y in range(4)]
    rng.shuffle(cells)
    forts = {f"f{n}": {"at": cells.pop(), "owner": rng.choice([*SIDES, None])} for n in range(2)}
    board = {"width": 4, "height": 4, "blocked": [cells.pop()], "forts": forts}
    camps = [(side, cells.pop()) for side in SIDES * 2]
    camps += [(fort["owner"], fort["at"]) for fort in forts.values() if fort["owner"]]
    squads = {}
    for number in range(14):
        side, at = rng.choice(camps)
        virtual = rng.choice([0, 1, 5])
        squads[f"s{number}"] = {
            "side": side,
            "at": at,
            "rank": rng.choice([None, None, "major", *grid.Rank]),
            "morale": rng.randint(-5, 5),
            "virtual": virtual,
            "soldiers": rng.choice([[], [1]]) if virtual else [1, {"name": "Фома"}],
        }
    return grid.from_scenario(
        {
            "ruleset": "grid",
            "rules": {"wins_per_rank": rng.randint(1, 2)},
            "board": board,
            "sides": {side: {} for side in SIDES},
            "squads": squads,
        }
    )


def random_order(rng, state, unit):
    reckless = rng.random() < 0.1
    offers = [o for o in grid.offers_for(state, unit).values() if o.available or reckless]
    turns, options, reactions = ([o for o in offers if o.kind == kind] for kind in Kind)
    rest = {
        "options": tuple(o.action for o in options if rng.random() < 0.4),
        "reaction": rng.choice([None, *(o.action for o in reactions)]),
    }
    if not turns or (state.sieges_of(unit) and rng.random() < 0.7):
        return Order(**rest)
    offer = rng.choice(turns + [o for o in turns if o.forts or o.partners] * 2)
    fallback = [(cell,) for cell in neighbours(state.squads[unit].at) if reckless] or [()]
    cells = rng.choice(offer.routes or fallback)
    return Order(offer.action, cells, rng.choice(offer.forts or [None]), **rest)


@cache
def played():
    turns = []
    for seed in range(40):
        rng = Random(seed)
        state = random_state(rng)
        for number in range(6):
            dice = Dice(f"{seed}.{number}")
            orders = {unit: random_order(rng, state, unit) for unit in state.units()}
            turn = grid.move(state, orders, dice)
            reports = {
                key: grid.fight_by_dice(turn.state, battle, dice)[0]
                for key, battle in turn.battles.items()
                if seed % 4 or rng.random() < 0.5
            }
            after, closing = grid.close(turn, reports)
            turns.append(Played(state, orders, dice, turn, reports, after, turn.events + closing))
            state = after
    return turns


def test_the_campaigns_reach_every_kind_of_event():
    seen = {type(event) for one in played() for event in one.events}
    assert seen == set(grid.GridEvent.__subclasses__()) - {events.Favoured}


def test_morale_stays_within_its_limits_at_every_step():
    for one in played():
        for step in grid.steps(one.before, one.events):
            assert all(-5 <= squad.morale <= 5 for squad in step.state.squads.values())


def test_enemies_share_a_cell_after_a_turn_only_in_a_carried_battle():
    for one in played():
        held = {(squad.at, squad.side) for squad in one.after.squads.values()}
        shared = {cell for cell, sides in Counter(cell for cell, _ in held).items() if sides > 1}
        assert shared <= {battle.at for battle in one.after.battles}


def test_nobody_acts_above_his_rank():
    for one in played():
        for event in one.turn.events:
            if isinstance(event, events.MoraleChanged):
                action = event.changes[0].cause
            elif isinstance(event, events.Moved):
                action = Action(event.how)
            elif isinstance(event, events.Attacked):
                assert one.before.squads[event.unit].rank
                continue
            else:
                continue
            best = max(seniority(one.before.squads[key].rank) for key in event.squads)
            assert best >= seniority(grid.ACTIONS[action].needs)
            assert action != Action.FLIGHT or best == 0


def test_the_order_of_orders_squads_and_reports_does_not_matter():
    def backwards(mapping):
        return dict(reversed(mapping.items()))

    for one in played():
        document = grid.to_scenario(one.before)
        document["squads"] = backwards(document["squads"])
        document["board"]["forts"] = backwards(document["board"]["forts"])
        turn = grid.move(grid.from_scenario(document), backwards(one.orders), one.dice)
        after, closing = grid.close(turn, backwards(one.reports))
        assert (after, turn.events + closing) == (one.after, one.events)


def test_every_position_is_sound_and_survives_a_scenario():
    for one in played():
        assert grid.from_scenario(json.loads(json.dumps(grid.to_scenario(one.after)))) == one.after


def test_a_turn_in_progress_survives_storage():
    for one in played():
        stored = json.loads(json.dumps(codec.dump(one.turn), sort_keys=True))
        assert codec.load(grid.TurnInProgress, stored) == one.turn


def test_public_events_alone_rebuild_the_board():
    for one in played():
        public = [event for event in one.events if event.known_to(None)]
        *_, last = grid.steps(one.before, public)
        assert last.state == one.after


def test_a_squads_log_accounts_for_its_morale_and_rank():
    for one in played():
        for key, squad in one.after.squads.items():
            now = {
                events.MoraleChanged: one.before.squads[key].morale,
                events.RankChanged: one.before.squads[key].rank,
            }
            for event in grid.log_of(key, one.events):
                if type(event) in now:
                    assert event.before == now[type(event)]
                    now[type(event)] = event.after
            assert list(now.values()) == [squad.morale, squad.rank]


def test_an_order_that_had_no_effect_changes_nothing_that_others_know():
    for one in played():
        public = [event for event in one.turn.events if event.known_to(None)]
        acted = {key for e in public if not isinstance(e, events.BattleBegan) for key in e.squads}
        effective = {unit: order for unit, order in one.orders.items() if unit in acted}
        again = grid.move(one.before, effective, one.dice)
        assert [event for event in again.events if event.known_to(None)] == public


def test_orders_are_known_only_to_their_side():
    secret = (events.OrderGiven, events.OrderRefused, events.ActionFailed)
    for one in played():
        for event in (event for event in one.events if isinstance(event, secret)):
            assert event.audience == (one.before.squads[event.unit].side,)


def test_whatever_is_offered_is_accepted_and_whatever_is_forbidden_is_refused():
    for state in (one.before for one in played()[::5]):
        for unit in state.squads:
            for action, offer in grid.offers_for(state, unit).items():
                slot = {
                    Kind.TURN: {"action": action},
                    Kind.OPTION: {"options": (action,)},
                    Kind.REACTION: {"reaction": action},
                }[offer.kind]
                orders = [Order(**slot, cells=route) for route in offer.routes]
                orders += [Order(**slot, fort=fort) for fort in offer.forts]
                for order in orders or [Order(**slot)]:
                    refusal = grid.check_order(state, unit, order)
                    assert not (offer.available and refusal)
                    assert refusal or not offer.refusal
                assert offer.available == (not str(offer.lock() or ""))


def test_bots_give_lawful_orders_and_come_to_blows():
    battles = 0
    for one in played()[::3]:
        orders = {}
        for side in SIDES:
            own = grid.bot_orders(one.before, side, one.dice)
            assert set(own) <= set(one.before.units(side))
            orders |= own
        turn = grid.move(one.before, orders, one.dice)
        assert turn.refused == ()
        battles += len(turn.battles)
    assert battles > 50
