"""Each form names what its sender saw, and is refused once that has changed."""

import pytest

from campaign.battles.actions import playing
from campaign.battles.models import Battle
from campaign.grid import seen
from campaign.grid.actions import cards, ground, squads
from campaign.grid.battles import report_of
from campaign.rules.grid import Rank
from campaign.rules.terrain import Terrain
from tests.grid.field import besiege, change, fight, row, squad, state_of
from tests.support.forms import fields_of

HTMX = {"HX-Request": "true"}


def test_the_consoles_result_does_not_erase_what_the_players_have_settled(field, client_of):
    battle, client = fight(field), client_of(field.master)
    url = field.campaign.url("grid:result", battle.key)
    typed = {"winner": "1", "0-hits-0": 3, "0-hits-1": 2, "0-virtual": 1, "1-hits-0": 3}
    typed["seen"] = battle.revision
    agreed = {"winner": "red", "losses": {"riders": {"standard": True}}}
    playing.report(field.player, battle, agreed, "", battle.revision)
    battle.refresh_from_db()
    playing.confirm(field.enemy, battle, battle.revision)

    refused = client.post(url, typed, headers=HTMX)
    assert refused.status_code == 422
    assert "Rout, won by Red" in refused.text and "<span>standard-bearer</span>" in refused.text
    assert fields_of(refused)["0-virtual"] == ["1"]
    assert report_of(Battle.objects.get()).losses["riders"].standard

    assert client.post(url, fields_of(refused) | {"winner": "1"}, headers=HTMX).status_code == 204
    battle = Battle.objects.get()
    assert (report_of(battle).winner, report_of(battle).losses["hunters"].virtual) == ("blue", 1)
    assert [party.has_confirmed for party in battle.parties.all()] == [False, False]


def test_an_appointment_names_the_officer_that_it_replaces(field, client_of):
    client, pikes = client_of(field.master), row(field, "pikes")
    url = field.campaign.url("grid:appoint", pikes.slug)
    squads.appoint(field.master, pikes, Rank.MAJOR)
    refused = client.post(url, {"rank": "captain", "seen": "sergeant"}, headers=HTMX)
    assert "has just changed: Major" in refused.headers["HX-Trigger"]
    assert squad(field, "pikes").rank == Rank.MAJOR
    client.post(url, {"rank": "captain", "seen": "major"}, headers=HTMX)
    assert squad(field, "pikes").rank == Rank.CAPTAIN


def test_a_squads_page_neither_saves_nor_removes_over_a_new_leader(field, client_of):
    client, slug = client_of(field.master), row(field, "pikes").slug
    url = field.campaign.url("grid:squad", slug)
    typed = fields_of(client.get(url)) | {"name": "Spears"}
    change(field, squad(field, "pikes"), player=field.teammate)
    refused = client.post(url, typed)
    assert "has changed since" in refused.text and fields_of(refused)["name"] == ["Spears"]
    client.post(field.campaign.url("grid:remove", slug), typed)
    assert (row(field, "pikes").player, row(field, "pikes").is_gone) == (field.teammate, False)
    client.post(field.campaign.url("grid:remove", slug), fields_of(client.get(url)))
    assert row(field, "pikes").is_gone


@pytest.mark.parametrize("tool", ["block", "clear", "fort", "hills"])
def test_a_tap_is_refused_only_on_a_cell_that_has_changed(review, client_of, tool):
    client, url = client_of(review.master), review.campaign.url("grid:paint")
    saw = client.get(review.campaign.url("grid:review")).context["ground"]
    ground.paint(review.master, (3, 3), "", Terrain.MARSH)
    before = state_of(review)
    refused = client.post(url, {"tool": tool, "cell": "D4", "seen": saw}, headers=HTMX)
    assert "D4 has changed" in refused.headers["HX-Trigger"]
    assert state_of(review) == before
    client.post(url, {"tool": tool, "cell": "G1", "seen": saw}, headers=HTMX)
    assert state_of(review) != before


def test_a_resize_is_refused_once_and_keeps_what_was_typed(review, client_of):
    client, url = client_of(review.master), review.campaign.url("grid:resize")
    ground.resize(review.master, "8 × 6", 12, 12)
    refused = client.post(url, {"width": 9, "height": 6, "seen": "8 × 6"}, headers=HTMX)
    assert "resized to 12 × 12" in refused.text and state_of(review).board.width == 12
    client.post(url, fields_of(refused), headers=HTMX)
    assert seen.of_size(state_of(review).board) == "9 × 6"


def test_an_old_page_does_not_revoke_a_new_card(field, client_of):
    client, guard = client_of(field.master), row(field, "guard")
    url, page = field.campaign.url("grid:revoke_card", guard.slug), field.campaign.url("grid:cards")
    cards.issue(field.master, guard)
    old = fields_of(client.get(page))
    cards.revoke(field.master, guard)
    cards.issue(field.master, guard)
    client.post(url, old)
    assert hasattr(row(field, "guard"), "card")
    client.post(url, fields_of(client.get(page)))
    assert not hasattr(row(field, "guard"), "card")


@pytest.mark.parametrize(("tool", "left"), [("clear", []), ("fort", [None])])
def test_in_play_a_tap_on_a_fort_first_says_what_would_go(field, client_of, tool, left):
    client, before = client_of(field.master), state_of(field)
    tap = {"tool": tool, "cell": "B1", "seen": seen.of_ground(before)}
    url = client.post(field.campaign.url("grid:paint"), tap, headers=HTMX).headers["HX-Redirect"]
    assert state_of(field) == before
    page = client.get(url)
    assert "Mill (B1)" in page.text and "Held by Blue." in page.text

    besiege(field)
    refused = client.post(url, fields_of(page) | {"owner": "", "reason": "Burnt down"})
    assert "B1 has changed" in refused.text and "Guard" in refused.text
    assert state_of(field).forts["mill"].owner == "blue"
    client.post(url, fields_of(refused))
    assert [fort.owner for fort in state_of(field).forts.values()] == left
    assert field.campaign.log.filter(reason="Burnt down").exists()
