"""A small province war, and shortcuts for playing it.

a(red) - b(red) - d(blue) - e(blue)
           \\     /  \\
          c(none) - f(green)
"""

import pytest

from campaign.battles.actions import playing
from campaign.battles.models import Battle
from campaign.core.editing import edited
from campaign.core.locking import locked
from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.map.actions import store_armies
from campaign.provinces.orders.actions import write_whole_sheet
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.turns.actions import mastering
from campaign.turns.reports import tellers_of
from tests.support.cast import seat_cast, tick


def army(side, at, **regiments):
    listed = {key: {"unit": unit, "count": count} for key, (unit, count) in regiments.items()}
    return {"side": side, "at": at, "regiments": listed}


SCENARIO = {
    "ruleset": "provinces",
    "races": {"men": {"name": "Men", "stealth": 12, "scouting": 12, "march": 10, "recovery": 0}},
    "units": {
        "spear": {"name": "Spearmen", "race": "men", "kind": "warrior", "cost": 10},
        "captain": {"name": "Captain", "race": "men", "kind": "hero", "cost": 50},
        "troll": {"name": "Troll", "race": "men", "kind": "monster", "cost": 100},
    },
    "sides": {
        "red": {"name": "Reds", "colour": "#c0302b", "race": "men", "treasury": 100},
        "blue": {"name": "Blues", "race": "men"},
        "green": {"name": "Greens", "race": "men"},
    },
    "provinces": {
        "a": {"name": "Ashford", "owner": "red", "borders": ["b"], "fort": True, "income": 20},
        "b": {"name": "Brook", "owner": "red", "borders": ["c", "d"], "fort": True},
        "c": {"name": "Cairn", "borders": ["d", "f"]},
        "d": {"name": "Dale", "owner": "blue", "borders": ["e", "f"]},
        "e": {"name": "Elmhurst", "owner": "blue", "fort": True},
        "f": {"name": "Fen", "owner": "green"},
    },
    "armies": {
        "r1": army("red", "b", r1a=("spear", 40), r1b=("captain", 1)),
        "b1": army("blue", "d", b1a=("spear", 40)),
    },
}


def make_war(scenario=None, start=True, **settings):
    """The cast in a war. `scenario` replaces top-level keys; `settings` are Campaign fields."""
    settings = {"schedule": "interval", "resolve_when_ready": False} | settings
    campaign = Campaign.objects.create(name="The Test War", ruleset="provinces", **settings)
    ruleset_of(campaign).load(campaign, SCENARIO | (scenario or {}))
    cast = seat_cast(campaign)
    if start:
        mastering.start(cast.master)
        tick(campaign)
    return cast


@pytest.fixture
def cast(built_once):
    """The cast, on the first turn of the small war."""
    return built_once(make_war)


def attack(target):
    return rules.Order(rules.OrderKind.ATTACK, target)


def move(cast, **orders):
    """Give each side's orders by army, as in `red={"r1": attack("d")}`, and resolve movement."""
    campaign = cast.campaign
    with locked(campaign.pk) as fresh:
        for side, armies in orders.items():
            write_whole_sheet(fresh.turn, fresh.sides.get(key=side), rules.Orders(armies=armies))
    mastering.resolve_now(cast.master, mastering.phase_key(fresh.turn), "The test says so")
    tick(campaign)


def battle_at(cast, province):
    return (
        Battle.objects.standing()
        .with_parties()
        .filter(campaign=cast.campaign, subject=province)
        .last()
    )


def fight(cast):
    """Red attacks Dale, 450 against 400. Gives the battle, which `cast.player` plays for red."""
    move(cast, red={"r1": attack("d")})
    battle_at(cast, "d").party("red").players.set([cast.player])
    return battle_at(cast, "d")


def report(seat, battle, story="", **fallen):
    """File a half in which so many of each regiment fell."""
    regiments = {key: rules.RegimentReport(fallen=count) for key, count in fallen.items()}
    battle.refresh_from_db()
    playing.report(
        seat, battle, codec.dump(rules.Half(regiments=regiments)), story, battle.revision
    )
    battle.refresh_from_db()


def confirm(battle, *seats, proposal=None):
    for seat in seats:
        battle.refresh_from_db()
        playing.confirm(seat, battle, battle.revision, proposal)
    battle.refresh_from_db()


def place(cast, **armies):
    """Replace the armies on the map, as a master's edit would."""
    with locked(cast.campaign.pk) as campaign:
        store_armies(campaign, codec.load(dict[str, rules.Army], armies))
        edited(campaign)


def lines_of(turn, audience):
    return tellers_of(turn, [audience])[audience]()
