"""The work that `make bench` times takes a fixed number of queries."""

from contextlib import contextmanager
from functools import partial

import pytest
from django.db import connection

from benchmarks.parts.pages import order_form
from benchmarks.positions import Size
from benchmarks.war import War
from campaign.provinces.orders.draft import draft_of

SMALL = Size(provinces=40, sides=2, armies=24, players=4)
BIGGER = Size(provinces=120, sides=2, armies=72, players=12)


@pytest.fixture(autouse=True)
def _mail_is_on(settings):
    settings.MAIL_ENABLED = True


@contextmanager
def counting(counts, name):
    def count(execute, sql, *arguments):
        # On SQLite, Django sends a long bulk insert in parts.
        table = sql.partition("(")[0]
        counts[name] += not (sql.startswith("INSERT") and table == counts.get("last"))
        counts["last"] = table
        return execute(sql, *arguments)

    counts[name] = 0
    with connection.execute_wrapper(count):
        yield
    del counts["last"]


def queries_of_a_turn(war, client_of):
    counts = {}
    player, master = client_of(war.player), client_of(war.master)
    pages = {"turns:home": player, "turns:latest_report": player, "turns:desk": master}
    war.replay_opening(partial(counting, counts, "move"), partial(counting, counts, "close"))
    war.restore_opening()
    war.give_orders(war.opening_orders)
    for route, client in pages.items():
        client.get(war.url(route))  # the first visit draws the geography
        with counting(counts, route):
            assert client.get(war.url(route)).status_code == 200
    draft = draft_of(war.campaign, war.player.side)
    army = min(draft.sight.view.armies)
    form = order_form(draft, army)
    with counting(counts, "order"):
        reply = player.post(war.url("provinces:order", army), form, headers={"HX-Request": "true"})
    assert reply.status_code == 200
    assert draft_of(war.campaign, war.player.side).sheet.revision != draft.sheet.revision
    return counts


def grown(before, after):
    return {name: (before[name], count) for name, count in after.items() if count > before[name]}


def test_queries_do_not_grow_with_the_map_the_armies_or_the_players(db, client_of):
    small, bigger = (queries_of_a_turn(War(size), client_of) for size in (SMALL, BIGGER))
    assert not grown(small, bigger)


def test_queries_do_not_grow_with_the_turns(db, client_of):
    war = War(SMALL)
    for _turn in range(war.campaign.idle_turns):  # Only then can a side have missed enough.
        war.replay_opening()
    earlier, later = (queries_of_a_turn(war, client_of) for _ in range(2))
    assert not grown(earlier, later)
