"""What the sheet does alike for every rule system with turns."""

from dataclasses import dataclass

import pytest

from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.orders.actions import set_ready
from campaign.orders.sheets import entries_of, ready_sides, sheet_of, silent_sides, traces_of
from campaign.provinces.orders.actions import give_order
from campaign.rules import grid, provinces
from tests.grid import field
from tests.history.play import roll_back, step
from tests.support.cast import seat_cast
from tests.support.war import make_war


@dataclass
class Game:
    """Red has two different orders for one subject: `give(seat, 0 or 1, seen)`."""

    cast: object
    give: object

    @property
    def turn(self):
        return Campaign.objects.get(pk=self.cast.campaign.pk).turn

    @property
    def sheet(self):
        return sheet_of(self.turn, self.cast.player.side)


def war():
    cast = make_war()
    orders = [provinces.HOLD, provinces.Order(provinces.OrderKind.MARCH, "a")]

    def give(seat, number, seen=""):
        give_order(seat, cast.campaign.turn.key, "r1", orders[number], seen)

    return Game(cast, give)


def squads():
    cast = field.start(seat_cast(field.new_campaign()))
    orders = [grid.Order(), grid.Order(grid.Action.REST)]

    def give(seat, number, seen=""):
        field.give(cast, seat, "guard", orders[number], seen)

    return Game(cast, give)


@pytest.fixture(params=[war, squads])
def game(request, db):
    return request.param()


def test_a_line_is_replaced_only_by_one_who_has_seen_it(game):
    game.give(game.cast.player, 0)
    [first], before = entries_of(game.sheet), game.sheet.revision
    with pytest.raises(Refusal):
        game.give(game.cast.teammate, 1)
    assert (entries_of(game.sheet), game.sheet.revision) == ([first], before)
    game.give(game.cast.teammate, 1, first.revision)
    [second] = entries_of(game.sheet)
    assert second.author == game.cast.teammate
    assert second.revision != first.revision
    assert game.sheet.revision != before


def test_the_same_order_from_two_teammates_is_no_conflict(game):
    game.give(game.cast.player, 1)
    game.give(game.cast.teammate, 1)
    assert len(entries_of(game.sheet)) == 1


def test_ready_is_the_sides_and_can_be_taken_back(game):
    set_ready(game.cast.player, game.turn.key, True)
    assert (ready_sides(game.turn), game.sheet.ready_by) == ({"red"}, game.cast.player)
    assert "red" not in silent_sides(game.turn)
    set_ready(game.cast.teammate, game.turn.key, False)
    assert (ready_sides(game.turn), game.sheet.ready_by) == (set(), None)
    assert "red" in silent_sides(game.turn)


def test_only_a_side_with_no_line_and_no_ready_misses_the_turn(game):
    turn = game.turn
    game.give(game.cast.player, 0)
    step(game.cast.master)
    others = {side.key for side in game.cast.campaign.sides.exclude(key="red")}
    assert {miss.side.key for miss in turn.misses.all()} == others


def test_a_roll_back_keeps_the_lines_and_their_authors_but_not_ready(game):
    game.give(game.cast.player, 1)
    set_ready(game.cast.player, game.turn.key, True)
    [old] = entries_of(game.sheet)
    step(game.cast.master)
    roll_back(game.cast, 1)
    [new] = entries_of(game.sheet)
    assert (new.subject, new.data, new.author) == (old.subject, old.data, game.cast.player)
    assert new.revision != old.revision
    assert not ready_sides(game.turn)


def test_only_a_line_that_another_has_changed_leaves_a_trace(game, client_of):
    player, teammate = game.cast.player, game.cast.teammate

    def replace(seat, number):
        game.give(seat, number, entries_of(game.sheet)[0].revision)

    game.give(player, 0)
    replace(player, 1)
    [last] = entries_of(game.sheet)
    assert traces_of(game.sheet) == []
    replace(teammate, 0)
    [trace] = traces_of(game.sheet)
    assert (trace.subject, trace.data, trace.author) == (last.subject, last.data, player)
    assert (trace.removed_by, trace.is_replaced) == (teammate, True)
    replace(player, 0)
    assert traces_of(game.sheet) == [trace]
    for seat, is_shown in [(player, True), (game.cast.enemy, False)]:
        home = client_of(seat).get(seat.campaign.get_absolute_url()).text
        assert ("Replaced by Teammate" in home) == is_shown


def test_a_sheet_keeps_its_newest_traces(game, monkeypatch):
    monkeypatch.setattr("campaign.orders.actions.MOST_TRACES", 2)
    seats, seen = [game.cast.player, game.cast.teammate], ""
    for number in (0, 1, 0, 1):
        game.give(seats[number], number, seen)
        seen = entries_of(game.sheet)[0].revision
    assert [trace.author for trace in traces_of(game.sheet)] == seats
