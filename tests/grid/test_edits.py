"""A master's edit is checked against what depends on it, on the site and in admin."""

from dataclasses import replace

import pytest

from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.grid import seen
from campaign.grid.actions import ground, squads
from campaign.grid.position import position_of
from campaign.orders.actions import set_ready
from campaign.rules import grid
from campaign.rules.grid import Action, Order, Rank
from tests.grid.field import besiege, change, fight, give, row, squad, state_of
from tests.grid.test_admin import edit
from tests.support.forms import fields_of

MOVE = Order(Action.MOVE, ((0, 1),))


def clear_mill(cast, client):
    ground.clear(cast.master, (1, 0), seen.of_ground(state_of(cast)))


@pytest.mark.parametrize(
    ("order", "spoil", "why"),
    [
        (MOVE, lambda c, _: change(c, replace(squad(c, "guard"), at=(4, 4))), "adjacent cell"),
        (MOVE, lambda c, admin: edit(admin, row(c, "guard"), x=4), "adjacent cell"),
        (MOVE, lambda c, _: ground.toggle_block(c.master, (0, 1), ""), "is blocked"),
        (MOVE, lambda c, admin: edit(admin, c.campaign.grid_forts.get(), x=0, y=1), "Only a siege"),
        (Order(Action.SIEGE, fort="mill"), clear_mill, "adjacent fortification"),
        (
            Order(Action.SIEGE, fort="mill"),
            lambda c, _: squads.appoint(c.master, row(c, "guard"), Rank.SERGEANT),
            "rank of Major",
        ),
    ],
)
def test_a_spoilt_order_says_why_and_its_side_is_not_ready(field, client_of, order, spoil, why):
    turn = field.campaign.turn
    give(field, field.player, "guard", order)
    set_ready(field.player, turn.key, True)
    squads.appoint(field.master, row(field, "mob"), Rank.MAJOR)
    assert turn.sheets.get().is_ready
    spoil(field, client_of(field.master))
    assert not turn.sheets.get().is_ready
    page = client_of(field.player).get(field.campaign.get_absolute_url()).text
    assert "can no longer be carried out" in page and why in page
    assert "text-success" not in page and "No order yet: Levy, Hunters, Guard" in page


def set_hits(client, cast, hits):
    url = cast.campaign.url("setup:house_rules")
    return client.post(url, fields_of(client.get(url)) | {"max_hits": hits, "reason": "Faster"})


def test_fewer_hits_are_taken_from_the_soldiers(field, client_of):
    before, client = state_of(field), client_of(field.master)
    assert "lose the surplus" in client.get(field.campaign.url("setup:house_rules")).text
    assert set_hits(client, field, 2).status_code == 302
    field.campaign.refresh_from_db()
    shown = position_of(field.campaign.turn, "red").state
    assert [soldier.hits for soldier in shown.squads["hunters"].soldiers] == [2, 2]
    squads.appoint(field.master, row(field, "pikes"), Rank.CAPTAIN)
    assert squad(field, "pikes").rank == Rank.CAPTAIN
    grid.check_state(grid.fit(before, state_of(field)))


def test_hits_are_not_lowered_under_a_battle(field, client_of):
    fight(field)
    assert "are in a battle: Hunters, Riders" in set_hits(client_of(field.master), field, 2).text
    assert Campaign.objects.get(pk=field.campaign.pk).rules["max_hits"] == 3


def test_a_campaign_stored_with_hits_to_spare_takes_appointments(field):
    Campaign.objects.filter(pk=field.campaign.pk).update(rules={"max_hits": 1})
    squads.appoint(field.master, row(field, "pikes"), Rank.CAPTAIN)
    assert (squad(field, "pikes").rank, squad(field, "pikes").soldiers[0].hits) == ("captain", 1)


def test_no_edit_leaves_a_squad_in_a_fort_that_its_side_does_not_hold(field, client_of):
    client, mill, why = client_of(field.master), field.campaign.grid_forts.get(), "does not hold"
    squads.save(field.master, grid.Squad("watch", "blue", (1, 0), name="Watch"))
    ground.fortify(field.master, (3, 3), "", "", "Tower")
    before = state_of(field)
    for attempt in (
        lambda: squads.save(field.master, grid.Squad("new", "red", (3, 3))),
        lambda: change(field, replace(squad(field, "mob"), at=(3, 3))),
        lambda: ground.fortify(field.master, (0, 0), "", "blue", ""),
        lambda: ground.fortify(field.master, (1, 0), seen.of_ground(before), "red", ""),
    ):
        with pytest.raises(Refusal, match=why):
            attempt()
    assert "Pikes would stand in Tower (D4)" in edit(client, row(field, "pikes"), x=3, y=3)
    assert "Watch would stand in Mill (B1)" in edit(client, mill, owner=field.player.side_id)
    refused = edit(client, mill, x=0, name="Typed")
    assert why in refused and 'value="Typed"' in refused
    assert state_of(field) == before


@pytest.mark.parametrize("in_admin", [False, True])
def test_a_fort_given_to_its_besieger_is_besieged_no_more(field, client_of, in_admin):
    besiege(field)
    if in_admin:
        edit(client_of(field.master), field.campaign.grid_forts.get(), owner=field.player.side_id)
    else:
        ground.fortify(field.master, (1, 0), seen.of_ground(state_of(field)), "red", "")
    assert state_of(field).forts["mill"] == grid.Fort((1, 0), "red", {}, "Mill")


@pytest.mark.parametrize("route", ["grid:fort", "grid:clear_fort"])
def test_a_fort_that_has_gone_leads_back_to_the_board(field, client_of, route):
    client, url = client_of(field.master), field.campaign.url(route, "B1")
    form = fields_of(client.get(url)) | {"reason": "Burnt"}
    clear_mill(field, client)
    assert "no fortification at B1 now" in client.post(url, form, follow=True).text
    assert not state_of(field).forts
