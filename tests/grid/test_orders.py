"""What is the grid's own about its order sheets."""

from django.urls import reverse

from campaign.core.models import Step
from campaign.grid import storage
from campaign.grid.actions import squads
from campaign.orders.models import Sheet
from campaign.rules import codec
from campaign.rules.grid import Action, Order
from tests.grid.field import give, resolve, row

REST = Order(Action.REST)


def test_a_masters_order_to_a_side_that_the_site_plays_stands(field):
    field.enemy.delete()
    field.campaign.sides.filter(key="blue").update(is_automated=True)
    turn, away = field.campaign.turn, Order(Action.MOVE, ((3, 2),))
    give(field, field.master, "riders", away)
    resolve(field)
    given = turn.steps.get(kind=Step.Kind.MOVE).given
    assert (given["riders"], set(given)) == (codec.dump(away), {"riders", "mob"})
    assert turn.sheets.get(side__key="blue").is_ready


def test_the_order_of_a_squad_that_was_taken_off_is_not_played(field):
    for key in ("guard", "pikes"):
        give(field, field.player, key, REST)
    squads.remove(field.master, row(field, "pikes"))
    assert storage.orders_of(field.campaign.turn) == {"guard": REST}


def test_the_home_names_who_ordered_and_who_pressed_ready(field, client_of):
    give(field, field.player, "guard", REST)
    home, form = field.campaign.get_absolute_url(), {"turn": field.campaign.turn.key}
    client_of(field.teammate).post(field.campaign.url("grid:ready"), form)
    ours, theirs = (
        client_of(seat).get(home, {"squad": "guard"}).text for seat in (field.player, field.enemy)
    )
    for words in ("— Player", "Your side is ready (Teammate)"):
        assert words in ours
        assert words not in theirs


def test_admin_does_not_show_a_grids_sheets(field, client_of):
    give(field, field.player, "guard", REST)
    client = client_of(field.master)
    assert client.get(reverse("admin:orders_sheet_changelist")).context["cl"].result_count == 0
    sheet = reverse("admin:orders_sheet_change", args=[Sheet.objects.get().pk])
    assert client.get(sheet).status_code == 302


def test_the_wars_ready_is_no_route_on_a_grid(field, client_of):
    form = {"turn": field.campaign.turn.key, "ready": "on"}
    reply = client_of(field.player).post(field.campaign.url("provinces:ready"), form)
    assert (reply.status_code, Sheet.objects.count()) == (404, 0)
