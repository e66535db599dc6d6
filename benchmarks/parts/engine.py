"""Movement in the rules, beside the nearest engine that runs here."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from statistics import median

from diplomacy import Game

from benchmarks.figures import Figure, at_most, number
from benchmarks.positions import LARGE, scenario_of
from benchmarks.timing import clock, paired_ratio
from campaign.rules import provinces as rules
from campaign.rules.dice import Dice
from campaign.rules.errors import RuleError
from campaign.rules.provinces.scenario import read_scenario, to_state

GAMES = 5
TURNS = 10


def measure() -> Iterator[Figure]:
    random = Random(1)
    opening = to_state(read_scenario(scenario_of(LARGE)))
    ours, theirs = [], []
    for _game in range(GAMES):
        state, game = opening, Game()
        for _turn in range(TURNS):
            state, seconds = _our_turn(state, random)
            ours.append(seconds)
            theirs.append(_their_turn(game, random))
    our, their = median(ours), median(theirs)
    ratio = paired_ratio(ours, theirs)
    detail = f"{number(our * 1e6)} and {number(their * 1e6)} µs"
    yield at_most("Movement per order, against `diplomacy`", ratio, 0.5, "times", detail)


def _our_turn(state: rules.State, random: Random) -> tuple[rules.State, float]:
    """The next turn's state, and the time for each order."""
    dice = Dice(str(random.random()))
    sheets = {}
    for side, view in rules.side_views(state).items():
        plan = rules.plan(state.world, view)
        sheets[side] = rules.Orders(armies={k: _any_order(plan, k, random) for k in plan.armies})
    started = clock()
    moved = rules.move(state, sheets, dice)
    seconds = clock() - started
    for province in [key for key, battle in moved.battles.items() if battle.awaits_commitment]:
        moved = rules.commit_ambush(moved, province, None)
    reports = {
        province: rules.roll_report(state.world.rules, battle, dice)
        for province, battle in moved.battles.items()
    }
    orders = sum(len(sheet.armies) for sheet in sheets.values())
    return rules.close(moved, reports, dice).state, seconds / orders


def _any_order(plan: rules.Plan, army: str, random: Random) -> rules.Order:
    option = random.choice(plan.options(army))
    if option.kind != rules.OrderKind.SCOUT:
        return rules.Order(option.kind, option.target)
    for key, regiment in plan.armies[army].regiments.items():
        for count in range(1, regiment.count + 1):
            order = rules.Order(option.kind, option.target, {key: count})
            with suppress(RuleError):
                plan.check_order(army, order)
                return order
    return rules.HOLD


def _their_turn(game: Game, random: Random) -> float:
    """The time for each order of the next movement phase. Retreats and builds are not timed."""
    while True:
        legal, given = game.get_all_possible_orders(), 0
        for power in game.powers:
            places = [place for place in game.get_orderable_locations(power) if legal[place]]
            game.set_orders(power, [random.choice(sorted(legal[place])) for place in places])
            given += len(places)
        is_movement = game.phase_type == "M"
        started = clock()
        game.process()
        if is_movement:
            return (clock() - started) / given
