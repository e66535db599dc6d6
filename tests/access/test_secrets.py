"""Red's secrets are marked, and nothing that blue or a spectator can get holds a mark.

An order has no words to mark. So red plays twice, differently, and what the others can get must
be the same to the byte.
"""

from dataclasses import dataclass
from difflib import unified_diff

import pytest
from django.core import mail
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from campaign.battles.actions import mustering
from campaign.diplomacy.actions import binding, council, offering, writing
from campaign.notifications.actions.choosing import issue_feed
from campaign.provinces.orders import actions as orders
from campaign.readers.lists.reader import read_list
from campaign.rules import grid
from campaign.rules import provinces as rules
from campaign.turns.actions import mastering
from tests.access import crawl
from tests.grid import field
from tests.invasions import play
from tests.support import war
from tests.support.cast import seat_cast, tick
from tests.support.keys import repeat_keys

SEED = "marked-seed"
SCENARIO = {
    "provinces": war.SCENARIO["provinces"] | {"z": {"owner": "red", "borders": ["a"]}},
}


@dataclass(frozen=True)
class Plot:
    figures: int
    reserve: rules.Order
    fallen: int
    hunters: grid.Order

    def mark(self, what):
        return f"marked-{what}-{self.figures}"


PLOTS = (
    Plot(7351, rules.Order(rules.OrderKind.MARCH, "z"), 7, grid.Order(grid.Action.MOVE, ((2, 2),))),
    Plot(6248, rules.HOLD, 13, grid.Order(grid.Action.REST)),
)


@pytest.fixture(autouse=True)
def _mail_and_a_still_clock(db, settings, time_machine):
    settings.MAIL_ENABLED = True
    time_machine.move_to(timezone.now(), tick=False)


def before_the_move(cast, plot):
    turn = cast.campaign.turn.key
    reserve = war.army("red", "a", r2a=("spear", plot.figures), r2b=("captain", 1))
    war.place(cast, **war.SCENARIO["armies"], r2=reserve)
    orders.rename_army(cast.player, turn, "r2", plot.mark("army"))
    orders.name_hero(cast.player, turn, "r2", "r2b", plot.mark("hero"))
    orders.give_order(cast.player, turn, "r2", plot.reserve)
    orders.give_order(cast.player, turn, "r1", war.attack("d"))
    orders.recruit(cast.player, turn, at="a", unit="spear", figures=plot.fallen // 2, army="r2")
    return [plot.mark("army"), plot.mark("hero"), *correspond(cast, plot)]


def correspond(cast, plot):
    council.speak(cast.player, plot.mark("council"))
    writing.write_to_sides(
        cast.player, [cast.enemy.side], plot.mark("subject"), plot.mark("letter")
    )
    writing.write_to_masters(cast.player, "A question", plot.mark("question"))
    return [plot.mark(what) for what in ("council", "subject", "letter", "question")]


def during_the_battle(cast, plot):
    marks = before_the_move(cast, plot)
    war.move(cast)
    battle = war.battle_at(cast, "d")
    battle.party("red").players.set([cast.player])
    war.report(cast.player, battle, plot.mark("story"), r1a=plot.fallen)
    listed = f"{plot.mark('list')} ({plot.figures} pts)"
    mustering.send(cast.player, battle, read_list(listed), keep=True)
    return [*marks, plot.mark("list"), plot.mark("story")]


def on_the_next_turn(cast, plot):
    marks = during_the_battle(cast, plot)[:-1]
    battle = war.battle_at(cast, "d")
    # The battle's end shows its list, so red brings another. The one that he keeps stays secret.
    mustering.send(cast.player, battle, read_list("Pikes (100 pts)"))
    war.report(cast.player, battle, r1a=2)
    war.report(cast.enemy, battle, b1a=25)
    war.confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2
    return marks


def among_allies(cast, plot):
    """Blue is red's ally. Red's dealings with green, and what green lets it see, are secret."""
    red, blue, green = (cast.campaign.sides.get(key=key) for key in ("red", "blue", "green"))
    is_plotting = plot is PLOTS[0]
    binding.decree(cast.master, red, blue, kind="alliance", reason="A test")
    binding.decree(
        cast.master, red, green, kind="alliance" if is_plotting else "truce", reason="Too"
    )
    war.move(cast)
    offering.offer(cast.player, blue, "truce", plot.fallen, plot.mark("offer"))
    orders.give(cast.player, cast.campaign.turn.key, to="blue", coins=plot.fallen)
    if not is_plotting:
        # The crawl tries every thread's key, so both worlds need as many threads.
        writing.write_to_sides(cast.player, [green], "Greetings", plot.mark("allies"))
        return []
    binding.denounce(cast.player, blue)
    writing.write_to_allies(cast.player, plot.mark("allies"), green)
    return [plot.mark("offer"), plot.mark("allies")]


def new_wider_war():
    far = {"y": {"owner": "green", "borders": ["f"]}, "x": {"borders": ["y"]}}
    return war.make_war(
        {"provinces": SCENARIO["provinces"] | far},
        supplied_seed=SEED,
        publicity="results",
        has_public_page=True,
    )


def on_the_grid(cast, plot):
    field.give(cast, cast.player, "hunters", plot.hunters)
    return []


def new_war():
    return war.make_war(SCENARIO, supplied_seed=SEED, publicity="results", has_public_page=True)


def new_grid():
    campaign = field.new_campaign()
    campaign.supplied_seed, campaign.publicity, campaign.has_public_page = SEED, "all", True
    campaign.save()
    return field.start(seat_cast(campaign))


SCENES = [
    (new_war, before_the_move),
    (new_war, during_the_battle),
    (new_war, on_the_next_turn),
    (new_wider_war, among_allies),
    (new_grid, on_the_grid),
]


@pytest.mark.walk
@pytest.mark.parametrize(("new_cast", "scene"), SCENES, ids=[each.__name__ for _, each in SCENES])
def test_what_others_get_does_not_depend_on_reds_secrets(new_cast, scene, client_of, monkeypatch):
    cast, worlds, homes = new_cast(), [], set()
    clients = {seat: client_of(seat) for seat in (cast.enemy, cast.spectator, cast.player)}
    for seat in clients:
        issue_feed(seat.user)
    for plot in PLOTS:
        repeat_keys(monkeypatch)
        mail.outbox.clear()
        cache.clear()
        cast.campaign.refresh_from_db()
        with transaction.atomic():
            marks = scene(cast, plot)
            got = {
                f"{seat} {where}": text
                for seat in (cast.enemy, cast.spectator)
                for where, text in crawl.everything(clients[seat], seat)
            }
            assert [where for where, text in got.items() if "marked-" in text] == []
            if plot is PLOTS[0]:
                assert_found(marks, crawl.everything(clients[cast.player], cast.player))
            homes.add(crawl.fetch(clients[cast.player], cast.campaign.get_absolute_url()))
            worlds.append(got)
            transaction.set_rollback(True)

    assert len(homes) == 2, "red's own page should show the difference"
    assert any(" mail " in where for where in worlds[0])
    assert any("BEGIN:VCALENDAR" in text for text in worlds[0].values())
    for start in ("<feed ", "og:image", "PNG"):
        assert any(start in text for where, text in worlds[0].items() if " /p/" in where)
    assert worlds[0].keys() == worlds[1].keys()
    assert not (differences := "\n".join(differences_between(*worlds))), differences


def differences_between(first, second):
    for where, text in first.items():
        lines = unified_diff(text.splitlines(), second[where].splitlines(), where, n=0)
        yield from (line[:400] for line in lines)


def assert_found(marks, readable):
    """The crawl does reach the secrets, when it is made by someone who may know them."""
    missing = set(marks)
    for _where, text in readable if missing else ():
        missing = {mark for mark in missing if mark not in text}
        if not missing:
            break
    assert not missing


@pytest.mark.walk
def test_an_invasions_seed_is_shown_only_once_the_campaign_has_ended(client, client_of):
    campaign = play.make_campaign(is_public=True)
    campaign.supplied_seed = SEED
    campaign.save()
    cast = seat_cast(campaign)
    mastering.start(cast.master)
    duel = play.open_duel(cast)
    duel.fight("invader")
    assert SEED in duel.invasion.seed

    for seat in (cast.enemy, cast.spectator):
        got = crawl.everything(client_of(seat), seat)
        assert [where for where, text in got if SEED in text] == []
    status, public = crawl.fetch(client, duel.invasion.public_url)
    assert (status, SEED in public) == (200, False)

    mastering.end(cast.master, [], "Enough")
    assert_found([duel.invasion.seed], crawl.everything(client_of(cast.enemy), cast.enemy))
