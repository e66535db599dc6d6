"""Seeded random wars: crowded maps, wild orders and wild reports."""

from dataclasses import dataclass, replace
from itertools import combinations, permutations
from random import Random

from campaign.rules import provinces as war
from campaign.rules.dice import Dice
from campaign.rules.invasion import Status

SIDES = ("blue", "green", "red")
UNITS = {
    "spear": war.Unit(race="men", kind=war.UnitKind.WARRIOR, cost=10),
    "bow": war.Unit(race="men", kind=war.UnitKind.WARRIOR, cost=15, price=18),
    "captain": war.Unit(race="men", kind=war.UnitKind.HERO, cost=50),
    "troll": war.Unit(race="men", kind=war.UnitKind.MONSTER, cost=100),
}


def random_state(rng, width=4, armies=14, marked=0.15):
    keys = [f"p{n}" for n in range(width * width)]
    provinces = {
        key: war.Province(
            borders=(
                *keys[n + 1 : n + 1 + ((n + 1) % width > 0)],
                *keys[n + width : n + width + 1],
            ),
            income=20,
            fort=rng.random() < 0.4,
            invasion=rng.random() < marked,
        )
        for n, key in enumerate(keys)
    }
    race = war.Race(stealth=8)
    return war.State(
        world=war.World(races={"men": race}, units=UNITS, provinces=war.join_borders(provinces)),
        sides=dict.fromkeys(SIDES, war.Side("men", 200)),
        owners={key: rng.choice(SIDES) for key in keys if rng.random() < 0.8},
        armies={f"a{n}": random_army(rng, f"a{n}", rng.choice(keys)) for n in range(armies)},
    )


def random_army(rng, key, at, side=None):
    regiments = {
        f"{key}.{n}": war.Regiment(unit, rng.randint(1, 150 // UNITS[unit].cost))
        for n, unit in enumerate(rng.sample(sorted(UNITS), rng.randint(1, 3)))
    }
    return war.Army(side or rng.choice((*SIDES, *SIDES, war.NEUTRAL)), at, regiments)


def random_orders(rng, state, side):
    own = {key: army for key, army in state.armies.items() if army.side == side}
    new = f"{side}{state.turn}"
    at = rng.choice(list(state.world.provinces))
    orders, regroup = {}, {}
    for key, army in own.items():
        target = rng.choice((army.at, *state.world.provinces[army.at].borders))
        regiment = rng.choice(list(army.regiments))
        scouts = {regiment: min(army.regiments[regiment].count, rng.randint(3, 6))}
        kind = rng.choice([*war.OrderKind, war.OrderKind.SCOUT])
        orders[key] = war.Order(kind, target, scouts)
        if rng.random() < 0.1:
            regroup[regiment] = rng.choice([*own, new])
    recruit = war.Recruit(at=at, army=new, regiment=new, unit="spear", count=rng.randint(1, 20))
    keys = [key for army in own.values() for key in army.regiments] or [new]
    shifts = (
        war.Shift(regiment=rng.choice(keys), into=f"{new}s", count=2, army=rng.choice([*own, new])),
        war.Shift(regiment=rng.choice([*keys, f"{new}s"]), into=rng.choice(keys)),
    )
    return war.Orders(recruits=(recruit,), regroup=regroup, shifts=shifts, armies=orders)


def random_gifts(rng, state, side):
    own = [key for key, owner in state.owners.items() if owner == side]
    return (
        war.Gift(key="coins", to=rng.choice(SIDES), coins=rng.randint(1, 150)),
        war.Gift(key="land", to=rng.choice(SIDES), province=rng.choice([*own, "p0"])),
    )


def random_dealings(rng):
    pairs = list(combinations(SIDES, 2))
    return war.Dealings(
        signed=tuple(
            war.Signing(sides=s, kind=rng.choice(list(war.PactKind)), turns=rng.choice((None, 2)))
            for s in pairs
            if rng.random() < 0.3
        ),
        denounced=tuple(war.Denunciation(*s) for s in permutations(SIDES, 2) if rng.random() < 0.1),
        annulled=tuple(sides for sides in pairs if rng.random() < 0.05),
    )


def random_report(rng, progress, battle):
    halves = {
        party: war.Half(
            regiments={key: _random_end(rng, troop) for key, troop in troops.items()},
            withdraw=rng.random() < 0.3,
            refuge=rng.choice((None, *war.legal_refuges(progress, battle.province, party))),
        )
        for party, troops in battle.forces.items()
    }
    result = rng.choice(list(war.Result))
    winner = None if result == war.Result.DRAW else rng.choice(battle.parties)
    return war.ProvinceReport(halves=halves, verdict=war.Verdict(result, winner))


def _random_end(rng, troop):
    end = rng.choice([*war.End, war.End.FIELD])
    fallen = 0 if end == war.End.RESERVE else rng.randint(0, troop.count)
    left = rng.randint(1, 8) if end == war.End.LEFT else None
    return war.RegimentReport(fallen=fallen, end=end, left=left)


@dataclass
class Turn:
    state: war.State
    orders: dict
    dice: Dice
    progress: war.TurnInProgress
    reports: dict
    options: dict
    closed: war.ClosedTurn


def random_war(seed, turns=6, diplomacy=False):
    rng = Random(seed)
    state = random_state(rng)
    if diplomacy:
        kind = rng.choice([*war.PactKind, war.PactKind.ALLIANCE])
        state = replace(state, pacts=(war.Pact(sides=war.pair(*rng.sample(SIDES, 2)), kind=kind),))
    for _ in range(turns):
        dice = Dice(f"{seed}/{state.turn}")
        orders = {side: random_orders(rng, state, side) for side in SIDES}
        if diplomacy:
            orders = {k: replace(o, gifts=random_gifts(rng, state, k)) for k, o in orders.items()}
        progress = war.move(state, orders, dice)
        battles = progress.battles
        reports = {
            k: random_report(rng, progress, b)
            for k, b in battles.items()
            if rng.random() < (0.6 if b.ambusher else 0.8)
        }
        statuses = {key: rng.choice(list(Status)) for key in progress.state.invasions}
        options = {"carry": list(battles), "invasions": statuses}
        if diplomacy:
            options["dealings"] = random_dealings(rng)
        closed = war.close(progress, reports, dice, **options)
        yield Turn(state, orders, dice, progress, reports, options, closed)
        state = closed.state
