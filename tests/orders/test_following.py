import pytest

from campaign.orders import actions
from campaign.orders.models import Entry
from campaign.orders.sheets import ready_sides
from campaign.people.actions import members
from campaign.provinces.orders.actions import write_whole_sheet
from campaign.rules import provinces as rules
from tests.support.war import attack


def order_and_ready(cast, seat, army, target):
    turn = cast.campaign.turn
    write_whole_sheet(turn, seat.side, rules.Orders(armies={army: attack(target)}))
    Entry.objects.filter(sheet__side=seat.side).update(author=seat)
    actions.set_ready(seat, turn.key, True)


def asked(seat):
    return seat.notifications.filter(cause__startswith="teammate:").count()


def remove(cast, seat):
    members.remove(cast.master, seat, "Gone")


def move_to_green(cast, seat):
    members.change(cast.master, seat, "player", cast.campaign.sides.get(key="green"))


@pytest.mark.parametrize("part", [remove, move_to_green])
def test_teammates_are_asked_to_look_over_a_leavers_orders(cast, part):
    order_and_ready(cast, cast.player, "r1", "d")
    part(cast, cast.player)
    assert (Entry.objects.count(), ready_sides(cast.campaign.turn)) == (1, set())
    assert (asked(cast.teammate), asked(cast.enemy)) == (1, 0)


@pytest.mark.parametrize("part", [remove, move_to_green])
def test_with_no_teammate_left_his_orders_are_dropped(cast, part):
    order_and_ready(cast, cast.enemy, "b1", "b")
    part(cast, cast.enemy)
    assert (Entry.objects.count(), ready_sides(cast.campaign.turn)) == (0, set())


def test_a_leaver_who_gave_no_order_leaves_the_sheet_alone(cast):
    order_and_ready(cast, cast.player, "r1", "d")
    remove(cast, cast.teammate)
    assert (ready_sides(cast.campaign.turn), asked(cast.player)) == ({"red"}, 0)


def test_a_replacement_inherits_the_orders_but_not_ready(cast):
    order_and_ready(cast, cast.enemy, "b1", "b")
    members.replace(cast.master, cast.enemy, cast.spectator, "A swap")
    assert (Entry.objects.count(), ready_sides(cast.campaign.turn)) == (1, set())
