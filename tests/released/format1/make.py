"""Made the files beside it, with the code of format 1. It does not run on later code.

    mkdir /tmp/format1 && git archive a6c106d | tar -x -C /tmp/format1
    added=$(git log --diff-filter=A --format=%h -- tests/released/format1/make.py)
    git archive $added tests/released | tar -x -C /tmp/format1
    cd /tmp/format1 && rm tests/released/format1/*.{zip,voevoda,xz}
    python -m tests.released.format1.make
    python -m tests.support.servers python -m tests.released.format1.make

The first run writes the SQLite backup, the exports and the record. The second plays the same
campaigns on PostgreSQL, checks that they give the same record, and writes that backup.
"""

import json
import lzma
import os
from datetime import timedelta
from io import BytesIO
from pathlib import Path

import django
import pytest
import time_machine

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from PIL import Image

from campaign.battles.actions import meeting, playing
from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.diplomacy.actions import council, writing
from campaign.grid.actions import cards, ordering
from campaign.grid.models import Card
from campaign.history.actions import amending
from campaign.invasions.actions import files, opening, ruling
from campaign.orders import actions as sheets
from campaign.people.actions import members
from campaign.rules import codec, grid
from campaign.rules import provinces as rules
from campaign.rules.grid import Action, Order
from campaign.turns.actions import mastering
from tests.grid import field
from tests.history import play
from tests.invasions import play as invasions
from tests.released import facts
from tests.support import war
from tests.support.cast import Cast, make_user, tick
from tests.support.keys import repeat_keys
from tests.support.war import army, attack

HERE = Path(__file__).parent
NOW = "2026-12-01T18:00:00+00:00"
SEATS = {
    "Master": ("master", None),
    "Player": ("player", "red"),
    "Teammate": ("player", "red"),
    "Enemy": ("player", "blue"),
    "Spectator": ("spectator", None),
    "Leaver": ("player", "blue"),
    "Third": ("player", "green"),
}
USERS = {}


def start(campaign):
    """Gives the cast, in which `rival` plays green and `stranger` is a seat that will be left."""
    seats = [
        campaign.seats.create(
            user=USERS[name], role=role, side=side and campaign.sides.get(key=side)
        )
        for name, (role, side) in SEATS.items()
    ]
    cast = Cast(campaign, *seats[:5], rival=seats[6], stranger=seats[5])
    mastering.start(cast.master)
    tick(campaign)
    return cast


def begin(name, scenario):
    campaign = Campaign.objects.create(
        name=name, ruleset=scenario["ruleset"], schedule="interval", relay_at_once=True
    )
    ruleset_of(campaign).load(campaign, scenario)
    return start(campaign)


def talk_and_leave(cast):
    writing.write_to_sides(cast.stranger, [cast.player.side], "Мир?", 'Ёлки, <b>"peace"</b>\nnow')
    writing.announce(cast.master, "Welcome", "We play on Tuesdays.")
    council.speak(cast.player, "Between us")
    members.leave(cast.stranger)


def dispute(seat, battle):
    battle.refresh_from_db()
    playing.dispute(seat, battle, battle.revision, "Всё было не так")


def open_battle(cast, subject):
    """The players whom the script speaks for take the place of those who were drawn."""
    battle = war.battle_at(cast, subject)
    for seat in (cast.player, cast.enemy, cast.rival):
        for party in battle.parties.filter(side=seat.side):
            party.players.set([seat])
    return war.battle_at(cast, subject)


WAR = war.SCENARIO | {
    "provinces": war.SCENARIO["provinces"]
    | {
        "a": {"name": "Ashford", "owner": "red", "borders": list("bghij"), "fort": True},
        "g": {"name": "Gorge", "owner": "blue", "borders": ["e"], "invasion": True},
        "h": {"name": "Heath", "owner": "blue", "borders": ["e"], "income": 20},
        "i": {"name": "Isle", "owner": "green", "borders": ["f"]},
        "j": {"name": "Jetty", "owner": "blue", "borders": ["e"]},
    },
    "armies": war.SCENARIO["armies"]
    | {
        "r2": army("red", "a", r2a=("spear", 30)),
        "r3": army("red", "a", r3a=("spear", 30), r3b=("troll", 1)),
        "r4": army("red", "a", r4a=("spear", 25), r4b=("spear", 10)),
        "r5": army("red", "a", r5a=("spear", 20)),
        "b2": army("blue", "h", b2a=("spear", 30)),
        "b3": army("blue", "j", b3a=("spear", 15)),
        "b4": army("blue", "e", b4a=("spear", 35)),
        "g1": army("green", "i", g1a=("spear", 20)),
        "g2": army("green", "f", g2a=("spear", 20)),
    },
}


def war_in_orders(name):
    """Turn 2, after a roll-back and an amended battle, with an invasion under way."""
    cast = begin(name, WAR)
    campaign, picture = cast.campaign, BytesIO()
    Image.new("RGB", (8, 8), "teal").save(picture, "WEBP")
    campaign.atlas.picture.save("map.webp", ContentFile(picture.getvalue()))

    sheets.give_order(cast.player, campaign.turn.key, "r1", attack("d"))
    sheets.give_order(cast.stranger, campaign.turn.key, "b1", rules.HOLD)
    play.step(cast.master)
    play.roll_back(cast, 1)
    sheets.give_order(cast.teammate, campaign.turn.key, "r2", attack("g"))
    sheets.set_ready(cast.stranger, campaign.turn.key, True)
    talk_and_leave(cast)
    play.step(cast.master)
    battle = open_battle(cast, "d")
    war.report(cast.player, battle, "We came at dawn.", r1a=4)
    war.report(cast.enemy, battle, b1a=30)
    war.confirm(battle, cast.player, cast.enemy)
    tick(campaign)
    battle = war.battle_at(cast, "d")
    amending.draft_report(cast.master, battle.party("red"), play.half(r1a=2))
    play.apply(cast, battle)

    duel = invasions.Duel(cast, campaign.invasions.get())
    duel.fight("invader")
    duel.report("time")
    files.attach(duel.player(), duel.battle, invasions.picture())

    turn = campaign.turn.key
    sheets.recruit(cast.player, turn, at="a", unit="spear", figures=3)
    sheets.regroup(cast.teammate, turn, source="r4", regiments=["r4b"], army="r5")
    for key, target in {"r3": "h", "r4": "i", "r5": "j"}.items():
        sheets.give_order(cast.player, turn, key, attack(target))
    scouting = rules.Order(rules.OrderKind.SCOUT, "e", {"r1a": 5})
    sheets.give_order(cast.teammate, turn, "r1", scouting)
    sheets.set_ready(cast.teammate, turn, True)
    sheets.give_order(cast.enemy, turn, "b4", rules.HOLD)
    sheets.give_order(cast.rival, turn, "g2", attack("c"))
    return cast


def war_in_battles(name):
    cast = war_in_orders(name)
    play.step(cast.master)
    battle = open_battle(cast, "h")
    war.report(cast.player, battle, "The troll held the ford.", r3a=5)
    war.report(cast.enemy, battle, b2a=18)
    dispute(cast.enemy, battle)
    war.report(cast.rival, open_battle(cast, "i"), g1a=7)
    at = timezone.now() + timedelta(hours=5)
    meeting.propose(cast.player, open_battle(cast, "j"), at, "The club")
    return cast


def league(name):
    """One invasion has an undone result and a disputed battle; another's is yet to be played."""
    campaign = invasions.make_campaign(is_public=True)
    campaign.name = name
    campaign.save()
    invasions.add_map(campaign)
    cast = start(campaign)
    talk_and_leave(cast)
    files.save_battlefield(cast.master, None, invasions.picture(), name="Pictured")
    duel = invasions.Duel(cast, opening.declare(cast.player, "d"))
    tick(campaign)
    duel.fight("invader", "time", "defender")
    ruling.undo(cast.master, duel.invasion, duel.invasion.results.last().key, "A slip")
    tick(campaign)
    duel.report("invader")
    files.attach(duel.player(), duel.battle, SimpleUploadedFile("бой.rec", bytes(range(256))))
    dispute(duel.player("blue"), duel.battle)
    other = invasions.Duel(cast, opening.declare(cast.enemy, "f"))
    tick(campaign)
    other.seat = lambda role: cast.enemy if role == "invader" else cast.rival
    other.prepare()
    return cast


def squad(side, x, y, rank="major", **more):
    return {"side": side, "at": [x, y], "rank": rank, "soldiers": [3, 2], "virtual": 6, **more}


SQUADS = {
    "guard": squad("red", 0, 0),
    "hunters": squad("red", 0, 2, officer_name="Foma"),
    "lancers": squad("red", 0, 4, morale=3),
    "pikes": squad("red", 0, 6),
    "axes": squad("red", 0, 8),
    "levy": squad("red", 4, 0, "sergeant"),
    "bows": squad("red", 4, 0, "sergeant"),
    "host": squad("red", 4, 2),
    "train": squad("red", 4, 2, "sergeant", army="host"),
    "vanguard": squad("red", 4, 8),
    "watch": squad("blue", 1, 0, "sergeant"),
    "riders": squad("blue", 1, 2, "lieutenant"),
    "wall": squad("blue", 2, 4, "captain"),
    "reavers": squad("blue", 1, 6, "lieutenant"),
    "mob": squad("blue", 1, 8, None),
    "lost/ones": squad("blue", 5, 8, "sergeant"),
    "scouts": squad("blue", 7, 4, "lieutenant"),
    "outlaws": squad("green", 13, 0, "sergeant"),
}
FIELD = field.SCENARIO | {
    "board": field.SCENARIO["board"] | {"width": 14, "height": 10},
    "sides": field.SCENARIO["sides"] | {"green": {"name": "Green"}},
    "squads": {key: {"name": key.title(), **each} for key, each in SQUADS.items()},
}


def report(seat, battle, winner, **losses):
    data = codec.dump(grid.Report(winner, losses))
    playing.report(seat, battle, data, "Steel rang.", battle.revision)
    battle.refresh_from_db()


def grid_in_orders(name):
    """Turn 2, with every action ordered. In turn 1 the site played green, and a squad perished."""
    cast = begin(name, FIELD)
    campaign = cast.campaign
    campaign.sides.filter(key="green").update(is_automated=True)
    campaign.seats.filter(pk=cast.rival.pk).update(side=None)
    field.give(cast, cast.player, "vanguard", Order(Action.ATTACK, ((5, 8),)))
    field.give(cast, cast.stranger, "lost/ones", Order(Action.REST))
    ordering.set_ready(cast.player, campaign.turn.key, True)
    play.step(cast.master)
    play.roll_back(cast, 1)
    ordering.set_ready(cast.stranger, campaign.turn.key, True)
    talk_and_leave(cast)
    play.step(cast.master)
    battle = open_battle(cast, "vanguard")
    dead = {"lost/ones": grid.Losses(officer=True, standard=True, soldiers=(0, 0), virtual=6)}
    report(cast.player, battle, "red", vanguard=grid.Losses(virtual=3), **dead)
    war.confirm(battle, cast.enemy)
    tick(campaign)
    battle = war.battle_at(cast, "vanguard")
    amended = grid.Report("red", {"vanguard": grid.Losses(virtual=1), **dead})
    amending.draft_report(cast.master, battle.party("red"), codec.dump(amended))
    play.apply(cast, battle)
    campaign.sides.update(is_automated=False)
    campaign.seats.filter(pk=cast.rival.pk).update(side=cast.rival.side)
    cards.issue(cast.master, field.row(cast, "levy"))

    options = (Action.PURSUIT, Action.ONSLAUGHT, Action.BREAKTHROUGH)
    for seat, key, order in [
        (cast.player, "guard", Order(Action.SIEGE, fort="mill")),
        (cast.player, "hunters", Order(Action.MOVE, ((1, 2),))),
        (cast.player, "lancers", Order(Action.FORCED_MARCH, ((1, 4), (2, 4)), options=options)),
        (cast.teammate, "pikes", Order(Action.ATTACK, ((1, 6),))),
        (cast.teammate, "axes", Order(Action.ATTACK, ((1, 8),))),
        (Card.objects.last().seat, "levy", Order(Action.MERGE, commander="bows")),
        (cast.teammate, "bows", Order(Action.MERGE, commander="bows")),
        (cast.master, "host", Order(Action.SPLIT)),
        (cast.enemy, "watch", Order(Action.REST)),
        (cast.enemy, "mob", Order(reaction=Action.FLIGHT)),
        (cast.enemy, "scouts", Order(Action.MOVE, ((7, 5),), reaction=Action.RETREAT)),
    ]:
        field.give(cast, seat, key, order)
    ordering.set_ready(cast.teammate, campaign.turn.key, True)
    ordering.set_ready(cast.rival, campaign.turn.key, True)  # with no orders
    return cast


def grid_in_battles(name):
    cast = grid_in_orders(name)
    play.step(cast.master)
    battle = open_battle(cast, "hunters")
    report(cast.enemy, battle, "blue", hunters=grid.Losses(officer=True, soldiers=(1, 0)))
    dispute(cast.player, battle)
    report(cast.player, open_battle(cast, "lancers"), "red", wall=grid.Losses(virtual=4))
    return cast


CAMPAIGNS = {
    "war-orders": war_in_orders,
    "war-battles": war_in_battles,
    "invasion": league,
    "grid-orders": grid_in_orders,
    "grid-battles": grid_in_battles,
}


def addresses(cast):
    """Some that have left the site, in mail or on paper."""
    rows = [cast.campaign, *cast.campaign.battles.open().known_to(cast.player)]
    trackers = cast.campaign.invasions.filter(is_public=True)
    return [row.get_absolute_url() for row in rows] + [f"/trackers/{i.key}/" for i in trackers]


def main():
    call_command("migrate", verbosity=0)
    repeat_keys(pytest.MonkeyPatch())
    USERS.update({name: make_user(name) for name in SEATS})
    casts = {name: make(name) for name, make in CAMPAIGNS.items()}
    for cast in casts.values():
        tick(cast.campaign)
    call_command("backup", HERE / f"{connection.vendor}.zip")
    is_first = connection.vendor == "sqlite"
    record = {"made_at": NOW, "campaigns": {}}
    for name, cast in casts.items():
        found = {"addresses": addresses(cast), "contents": facts.contents(cast.campaign)}
        if is_first:
            call_command("export", name, HERE / f"{name}.voevoda")
        found["played"] = facts.play_on(cast.master)
        found["rolled_back"] = cast.campaign.turn and facts.roll_back(cast.master)
        record["campaigns"][name] = found
    path = HERE / "record.json.xz"
    if is_first:
        path.write_bytes(lzma.compress(json.dumps(record, indent=1).encode()))
    assert json.loads(lzma.decompress(path.read_bytes())) == record


with time_machine.travel(NOW, tick=False):
    main()
