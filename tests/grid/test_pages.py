import pytest
from django.test import Client

from campaign.core.models import Campaign, Membership
from campaign.core.rulesets import ruleset_of
from campaign.grid import storage
from campaign.grid.actions import cards, live, squads
from campaign.orders.models import Entry
from campaign.people.actions import seating
from campaign.people.roster import Roster
from campaign.rules.grid import Action, Order, Rank, Soldier
from campaign.turns.actions import mastering
from tests.grid.field import fight, give, resolve, row, squad
from tests.support.cast import make_user, tick

HTMX = {"HX-Request": "true"}


def text(client, cast, route, *args, **query):
    response = client.get(cast.campaign.url(route, *args), query)
    assert response.status_code == 200
    return response.content.decode()


def test_the_sheet_offers_what_the_rank_allows_and_says_what_unlocks_the_rest(field, client_of):
    page = text(client_of(field.player), field, "turns:home", squad="hunters")
    assert 'value="move:C3"' in page and 'value="pursuit"' in page
    assert 'value="onslaught"' not in page
    assert "Onslaught</strong> (−2). Needs the rank of Captain." in page


def test_a_sheet_with_virtual_fighters_says_what_they_are(field, client_of):
    page = text(client_of(field.player), field, "turns:home", squad="mob")
    assert "virtual fighters: 5" in page and page.count("the rank and file") == 1


def test_orders_are_hidden_from_the_enemy_and_the_projector(field, client_of):
    enemy, friend, master = map(client_of, (field.enemy, field.teammate, field.master))
    before = [text(client, field, "grid:version") for client in (enemy, friend)]
    give(field, field.player, "guard", Order(Action.MOVE, ((0, 1),), options=(Action.ONSLAUGHT,)))
    assert "Move → A2 · Onslaught" in text(friend, field, "turns:home")
    assert "Onslaught" not in text(enemy, field, "turns:home", squad="guard")
    assert "Onslaught" not in text(master, field, "grid:projector")
    assert text(enemy, field, "grid:version") == before[0]
    assert text(friend, field, "grid:version") != before[1]
    resolve(field)
    for route, *args in (("grid:log", row(field, "guard").slug), ("grid:replay", 1)):
        assert "Onslaught" in text(friend, field, route, *args)
        assert "Onslaught" not in text(enemy, field, route, *args)


def test_a_master_who_plays_is_not_shown_the_enemys_orders_or_cards(field, client_of):
    give(field, field.player, "guard", Order(Action.MOVE, ((0, 1),)))
    cards.issue(field.master)
    Membership.objects.filter(pk=field.master.pk).update(side=field.enemy.side)
    client = client_of(field.master)
    assert "Move → A2" not in text(client, field, "grid:console", squad="guard")
    assert row(field, "guard").card.token not in text(client, field, "grid:cards")


def test_an_order_for_a_past_turn_is_refused_and_kept(field, client_of):
    data = {"deed": "rest", "turn": field.campaign.turn.key}
    resolve(field)
    url = field.campaign.url("grid:order", row(field, "guard").slug)
    response = client_of(field.player).post(url, data, headers=HTMX)
    assert response.status_code == 422
    assert b"A new turn has begun" in response.content
    assert b'value="rest" checked' in response.content
    assert not Entry.objects.exists()


def test_the_briefing_and_the_report(field, client_of):
    squads.appoint(field.master, row(field, "hunters"), Rank.CAPTAIN)
    battle, client = fight(field, Action.ONSLAUGHT), client_of(field.player)
    briefing = text(client, field, "battles:battle", battle.key)
    assert "Shooting phase: skipped (Onslaught)" in briefing and "Melee phase: played" in briefing
    url = field.campaign.url("battles:report", battle.key)
    data = {"winner": "0", "0-hits-0": 3, "0-hits-1": 1, "0-virtual": 9, "1-hits-0": 0}
    assert client.post(url, data).status_code == 422
    assert client.post(url, data | {"0-virtual": 0}).status_code == 302
    assert "Rout, won by Red" in text(client, field, "battles:battle", battle.key)


@pytest.mark.parametrize(
    ("route", "data", "why"),
    [
        ("grid:paint", {"tool": "block", "cell": "A1"}, "A1 is occupied"),
        ("grid:paint", {"tool": "fort", "cell": "H1", "seen": "H1:blocked"}, "blocked"),
        ("grid:paint", {"tool": "forest", "cell": "Z9"}, "off the board"),
        ("grid:paint", {"tool": "forest", "cell": "?"}, "like C4"),
        ("grid:bring_in", {"side": "red", "cell": "C3"}, "is in the same cell"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(review, client_of, route, data, why):
    before = storage.read_state(review.campaign)
    response = client_of(review.master).post(review.campaign.url(route), data, headers=HTMX)
    assert response.status_code == 409 and why in response.headers["HX-Trigger"]
    assert storage.read_state(review.campaign) == before


def test_a_board_is_not_cut_from_under_a_squad(review, client_of):
    before, url = storage.read_state(review.campaign), review.campaign.url("grid:resize")
    response = client_of(review.master).post(url, {"width": 8, "height": 5}, headers=HTMX)
    assert response.status_code == 422 and "off the board: A6" in response.text
    assert storage.read_state(review.campaign) == before


def test_the_projector_tells_a_shared_win_as_one(field, client_of):
    mastering.end(field.master, field.campaign.sides.all(), "A tie")
    page = text(client_of(field.spectator), field, "grid:projector")
    assert "Victory goes to: Red, Blue." in page and page.count("Victory") == 1


def test_a_squads_form_refuses_a_foreign_player_and_a_stale_page(review, client_of):
    client, url = (
        client_of(review.master),
        review.campaign.url("grid:squad", row(review, "mob").slug),
    )
    data = {"name": "<b>Mob", "cell": "D5", "virtual": 2, "morale": 0}
    data |= {"soldiers-name": ["Ann"], "soldiers-hits": [2]}
    data["seen"] = client.get(url).context["form"].initial["seen"]
    refused = client.post(url, data | {"player": review.player.pk})
    assert b"player of its own side" in refused.content and b'value="Ann"' in refused.content
    assert client.post(url, data).status_code == 302
    assert squad(review, "mob").soldiers == (Soldier(2, "Ann"),)
    assert b"has changed since" in client.post(url, data).content
    assert "<b>Mob" not in text(client, review, "grid:review")


def test_an_officer_and_a_standard_bearer_have_names_until_they_fall(field, client_of):
    client, url = client_of(field.master), field.campaign.url("grid:new_squad")
    data = {"name": "Knights", "side": "blue", "cell": "C3", "virtual": 2, "morale": 0}
    data |= {"rank": "captain", "officer_name": "Oleg", "standard": "on", "bearer_name": "Yuri"}
    client.post(url, data)
    key = field.campaign.squads.get(name="Knights").key
    assert "Captain Oleg" in text(client, field, "grid:console", squad=key)
    battle = fight(field)
    assert "The standard-bearer fell (Yuri)" in text(client, field, "grid:console")
    live.enter_result(field.master, battle, battle.revision, {"losses": {key: {"officer": True}}})
    tick(field.campaign)
    assert (squad(field, key).officer_name, squad(field, key).bearer_name) == ("", "Yuri")


@pytest.mark.parametrize(
    ("overdue", "unplayed", "warning"),
    [("wait", "carry", "Carry the fighting over"), ("dice", "dice", "Let the dice decide")],
)
def test_the_console_says_what_becomes_of_battles(field, client_of, overdue, unplayed, warning):
    fight(field)
    Campaign.objects.update(overdue=overdue)
    page = text(client_of(field.master), field, "grid:console")
    assert f"No result yet in C3. {warning}" in page
    assert f'name="unplayed" value="{unplayed}"' in page


def test_a_player_who_changes_sides_stops_leading_his_squad(field):
    field.campaign.squads.filter(key="hunters").update(player=field.teammate)
    seating.reseat(field.teammate, Membership.Role.PLAYER, field.enemy.side)
    assert row(field, "hunters").player is None


def test_a_seat_that_was_left_leads_nothing_until_it_is_taken_over(field, client_of):
    field.campaign.squads.filter(key="hunters").update(player=field.teammate)
    seating.release(field.teammate)
    assert "Teammate" not in text(client_of(field.master), field, "grid:review")
    seating.take_over(field.teammate, make_user("Heir"))
    assert "B3 · Heir" in text(client_of(field.master), field, "grid:review")


def test_a_campaign_with_no_board_yet_can_be_reviewed(review, client_of):
    review.campaign.squads.all().delete()
    review.campaign.grid_board.delete()
    assert "Red: no squads on the board." in text(client_of(review.master), review, "grid:review")
    form = ruleset_of(review.campaign).rules_form(review.campaign, {"max_hits": 0})
    assert set(form.errors) == {"max_hits", "wins_per_rank"}


def test_other_rulesets_have_no_grid_pages(cast, client_of):
    for route in ("grid:review", "grid:console", "grid:projector", "grid:version"):
        assert client_of(cast.master).get(cast.campaign.url(route)).status_code == 404


def test_a_card_signs_in_by_post_until_it_is_revoked(field):
    battle = fight(field)
    cards.issue(field.master, row(field, "hunters"))
    card, phone, home = row(field, "hunters").card, Client(), field.campaign.get_absolute_url()
    link = f"/card/{card.token}/"
    assert phone.get(link).status_code == 200
    assert phone.get(home).status_code == 302
    assert phone.post(link, follow=True).context["seat"] == card.seat
    assert phone.get(field.campaign.url("battles:report", battle.key)).status_code == 200
    cards.revoke(field.master, row(field, "hunters"))
    tick(field.campaign)
    assert phone.get(home).status_code == 302
    assert phone.post(link).status_code == 404


def test_a_new_card_takes_over_from_a_revoked_one(field, client_of):
    seating.release(field.enemy)
    cards.issue(field.master, row(field, "riders"))
    battle = fight(field)
    cards.revoke(field.master, row(field, "riders"))
    assert list(Roster(field.campaign).empty_seats()) == [field.enemy]
    assert "Riders" in client_of(field.master).get(battle.ruling_url).text
    cards.issue(field.master, row(field, "riders"))
    blue = field.campaign.battles.with_parties().get().party("blue")
    assert blue.active_players == [row(field, "riders").card.seat]


@pytest.mark.parametrize("change", ["promoted", "handed over", "password"])
def test_a_card_opens_no_masters_seat_and_no_real_account(field, change):
    cards.issue(field.master, row(field, "guard"))
    card = row(field, "guard").card
    if change == "password":
        card.user.set_password("his own")
    elif change == "promoted":
        card.seat.role = Membership.Role.MASTER
    else:
        card.seat.user = field.stranger
    card.user.save()
    card.seat.save()
    assert Client().post(f"/card/{card.token}/").status_code == 404
