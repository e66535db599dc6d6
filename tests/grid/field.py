"""A small grid campaign for the cast, and short ways to play in it."""

from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.grid import storage
from campaign.grid.actions import ordering, squads
from campaign.grid.seen import of_squad
from campaign.rules.grid import Action, Order
from campaign.turns.actions import mastering
from tests.support.cast import tick

SCENARIO = {
    "ruleset": "grid",
    "board": {
        "width": 8,
        "height": 6,
        "blocked": [[7, 0]],
        "forts": {"mill": {"at": [1, 0], "owner": "blue", "name": "Mill"}},
        "terrain": {"forest": [[6, 0], [6, 1]], "river": [[5, y] for y in range(6)]},
    },
    "sides": {
        "red": {"name": "Red", "colour": "#c0302b", "emblem": "axe"},
        "blue": {"name": "Blue", "colour": "#2456b3", "emblem": "crown"},
    },
    "squads": {
        "guard": {"name": "Guard", "side": "red", "at": [0, 0], "rank": "major"},
        "hunters": {
            "name": "Hunters",
            "side": "red",
            "at": [1, 2],
            "rank": "lieutenant",
            "morale": 1,
            "soldiers": [{"name": "Foma"}, 2],
            "virtual": 4,
        },
        "pikes": {"name": "Pikes", "side": "red", "at": [1, 4], "rank": "sergeant"},
        "levy": {"name": "Levy", "side": "red", "at": [0, 5], "rank": "sergeant", "morale": 2},
        "bows": {"name": "Bows", "side": "red", "at": [0, 5], "rank": "sergeant", "morale": -1},
        "riders": {
            "name": "Riders",
            "side": "blue",
            "at": [2, 2],
            "rank": "lieutenant",
            "officer_name": "Gleb",
        },
        "mob": {"name": "Mob", "side": "blue", "at": [2, 4], "virtual": 5},
    },
}


def new_campaign():
    campaign = Campaign.objects.create(name="The Field", ruleset="grid", schedule="manual")
    ruleset_of(campaign).load(campaign, SCENARIO)
    return campaign


def start(cast):
    mastering.start(cast.master)
    tick(cast.campaign)
    return cast


def row(cast, key):
    return cast.campaign.squads.get(key=key)


def squad(cast, key):
    return storage.read_state(cast.campaign).squads[key]


def state_of(cast):
    return storage.read_state(cast.campaign)


def change(cast, wanted, **more):
    saw = of_squad(cast.campaign, state_of(cast), wanted.id)
    squads.save(cast.master, wanted, seen=saw, **more)


def give(cast, seat, key, order, seen=""):
    ordering.give_order(seat, row(cast, key), order, cast.campaign.turn.key, seen)


def resolve(cast, unplayed=""):
    seen = mastering.phase_key(cast.campaign.turn)
    mastering.resolve_now(cast.master, seen, "A test", unplayed)
    tick(cast.campaign)


def besiege(cast):
    """The Guard besieges the Mill for a turn."""
    give(cast, cast.player, "guard", Order(Action.SIEGE, fort="mill"))
    resolve(cast)


def fight(cast, *options):
    """The Hunters walk into the Riders."""
    give(cast, cast.player, "hunters", Order(Action.MOVE, ((2, 2),), options=options))
    resolve(cast)
    return cast.campaign.turn.battles.with_parties().get()
