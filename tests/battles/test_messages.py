"""Opponents' messages and contacts, and the masters' sheet for a club night."""

from types import SimpleNamespace

import pytest
from django.urls import reverse

from campaign.battles.actions import ruling, talking
from campaign.battles.club_night import rounds_of
from campaign.battles.models import Note
from campaign.core.refusals import Refusal
from campaign.people.export import export_of
from tests.support.cast import make_seat, tick
from tests.support.war import battle_at, fight, move, report

WORDS = "<b>Friday</b> at seven?"


def test_a_message_reaches_the_opponent_and_the_masters_but_no_third_side(cast, client_of):
    battle = fight(cast)
    url = cast.campaign.url("battles:write_note", battle.key)
    for body in (WORDS, WORDS, "Or eight."):
        assert client_of(cast.player).post(url, {"body": body}).status_code == 302
    assert Note.objects.count() == 2
    assert cast.enemy.notifications.filter(cause__startswith="note:").exists()
    for seat in (cast.enemy, cast.master):
        page = client_of(seat).get(battle.get_absolute_url(), follow=True).text
        assert "&lt;b&gt;Friday&lt;/b&gt; at seven?" in page
    for seat in (make_seat(cast.campaign, "Green", "green"), cast.teammate, cast.spectator):
        assert client_of(seat).post(url, {"body": "Psst"}).status_code == 404
    assert export_of(cast.player.user)["battle_messages"][0]["text"] == WORDS


def test_messages_follow_a_battle_that_is_carried_over(cast):
    battle = fight(cast)
    talking.write_note(cast.player, battle, WORDS)
    ruling.carry_over(cast.master, battle, "No time")
    tick(cast.campaign)
    move(cast)
    assert Note.objects.get().party.battle == battle_at(cast, "d") != battle


def test_one_person_may_write_only_so_many_an_hour(cast, monkeypatch):
    monkeypatch.setattr(talking, "NOTES_AN_HOUR", 1)
    battle = fight(cast)
    talking.write_note(cast.player, battle, "One")
    talking.write_note(cast.enemy, battle, "Two")
    with pytest.raises(Refusal, match="limit of 1"):
        talking.write_note(cast.player, battle, "Three")


def test_a_contact_is_shown_to_the_opponent_until_it_is_cleared(cast, client_of):
    page, own = fight(cast).get_absolute_url(), client_of(cast.enemy)
    for contact in ("@blue_general", ""):
        own.post(reverse("people:availability"), {"contact": contact})
        assert ("@blue_general" in client_of(cast.player).get(page).text) == bool(contact)
        assert "@blue_general" not in client_of(cast.teammate).get(page).text
        assert export_of(cast.enemy.user)["contact"] == contact


def test_the_sheet_has_pairings_and_sizes_and_names_places_only_if_asked(cast, client_of):
    battle, client = fight(cast), client_of(cast.master)
    url = cast.campaign.url("battles:club_night")
    sheet = client.get(url, {"tables": "many"}).text
    assert all(
        text in sheet for text in ("Table 1", "Enemy", "Reds · size 450", "Blues · size 400")
    )
    assert "Dale" not in sheet
    assert "Dale" in client.get(url, {"places": "on"}).text
    report(cast.player, battle)
    assert "No games are waiting" in client.get(url).text


@pytest.mark.parametrize(
    ("tables", "rounds"), [(None, [["ab", "de", "fg"], ["bc"]]), (2, [["ab", "de"], ["bc", "fg"]])]
)
def test_nobody_sits_at_two_tables_at_once(tables, rounds):
    games = [SimpleNamespace(name=pair, seats=set(pair)) for pair in ("ab", "bc", "de", "fg")]
    assert [[game.name for game in each] for each in rounds_of(games, tables)] == rounds
