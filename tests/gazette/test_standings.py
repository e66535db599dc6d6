from io import BytesIO

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaign.battles.models import Battle
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.friendlies.actions import arranging
from campaign.gazette.actions import awarding
from campaign.gazette.people import Person
from campaign.gazette.readers import Reader
from campaign.gazette.standings import standings_of
from campaign.history import archive
from campaign.history.actions import rewinding
from campaign.people.actions import erasing, members
from campaign.turns.actions import mastering
from tests.gazette.play import outside, publish, table
from tests.history.play import exported
from tests.support import war
from tests.support.wizard import FormReader


def test_under_fog_a_side_knows_only_its_own_score(won):
    known = table(won, won.player)
    assert (known["Reds"], known["Blues"]) == ((1, 0, 0, 3), (0, 0, 1, None))
    assert (known["Player"], known["Teammate"]) == ((1, 0, 0, 3), (0, 0, 0, 0))
    assert table(won)["Reds"] == (1, 0, 0, None)
    assert table(won, won.master)["Blues"] == (0, 0, 1, 1)


def test_with_no_publicity_only_ones_own_battles_count(won, client_of):
    publish(won, "nothing")
    assert table(won, won.spectator)["Player"] == (0, 0, 0, 0)
    assert table(won, won.enemy)["Player"] == (1, 0, 0, 3)
    page = Person(won.player.user).url(won.campaign)
    assert "dusk" not in client_of(won.spectator).get(page).text
    assert all(text in client_of(won.teammate).get(page).text for text in ("dusk", "Dale", "<img"))


def test_a_friendly_counts_for_its_players_and_not_for_their_sides(db):
    cast = war.make_war(has_friendlies=True, publicity="results", has_public_page=True)
    war.confirm(arranging.record(cast.player, cast.teammate, "won"), cast.teammate)
    known = table(cast)
    assert (known["Player"], known["Teammate"]) == ((1, 0, 0, 3), (0, 0, 1, 0))
    assert known["Reds"] == (0, 0, 0, None)
    User.objects.filter(pk=cast.teammate.user_id).update(is_unnamed=True)
    assert "Player won against An unnamed player" in outside(cast, "front").text


def test_a_master_awards_a_player_and_takes_it_back(won, client_of):
    client, url = client_of(won.master), won.campaign.url("gazette:award")
    form = FormReader(client.get(url).text).values
    to = Person(won.enemy.user).key(won.campaign)
    form |= {"to": to, "title": "Best painted", "points": 5, "reason": "Those banners"}
    assert client.post(url, form | {"title": "", "points": ""}).status_code == 422
    assert client.post(url, form).status_code == 302
    assert client.post(url, form).status_code == 422
    assert table(won)["Enemy"] == (0, 0, 1, 5)
    assert all(text in outside(won, "front").text for text in ("Best painted", "Those banners"))

    withdraw = won.campaign.url("gazette:withdraw", won.campaign.honours.get().key)
    client.post(withdraw, {"reason": "Borrowed"})
    assert table(won)["Enemy"] == (0, 0, 1, 0)


def copy_with_an_honoured_enemy(won):
    """The master of a loaded copy, in which Enemy's account has a seat with no side."""
    awarding.award(won.master, Person(won.enemy.user), "Best painted", 5, "Those banners")
    master = archive.load(BytesIO(exported(won.master)), won.master.user)
    return master, master.campaign.seats.create(user=won.enemy.user)


@pytest.mark.parametrize(("seat_of", "scores"), [("Enemy", [5]), ("Player", [0, 5])])
def test_in_a_loaded_campaign_an_honour_goes_back_with_ones_own_seat(won, seat_of, scores):
    master, idle = copy_with_an_honoured_enemy(won)
    members.replace(master, master.campaign.seats.get(former_name=seat_of), idle)
    rows = standings_of(Reader(master.campaign, master)).players
    assert sorted(row.score for row in rows.values() if row.name == "Enemy") == scores
    assert rows[Person(won.enemy.user)].score == scores[0]


def test_a_deleted_account_leaves_no_name_on_a_loaded_honour(won):
    master, idle = copy_with_an_honoured_enemy(won)
    erasing.delete_account(idle.user)
    assert Person.of(master.campaign.honours.get()).is_erased


def test_a_sides_points_are_as_secret_as_its_score(won, client_of):
    awarding.award(won.master, won.player.side, "", 7, "marked-reason")
    assert table(won, won.player)["Reds"] == (1, 0, 0, 3 + 7)
    page = won.campaign.url("gazette:standings")
    assert "marked-reason" in client_of(won.player).get(page).text
    assert "marked-reason" not in client_of(won.enemy).get(page).text + outside(won, "front").text


def test_after_the_end_a_side_can_get_a_title_but_no_points(won):
    mastering.end(won.master, [], "Enough")
    with pytest.raises(Refusal, match="final"):
        awarding.award(won.master, won.player.side, "The Bold", 1, "Dale")
    awarding.award(won.master, won.player.side, "The Bold", 0, "Dale")
    assert outside(won, "front").text.count("The Bold") == 2


def test_a_roll_back_undoes_results_and_awards(won):
    awarding.award(won.master, Person(won.player.user), "", 5, "Painting")
    rewinding.roll_back(won.master, rewinding.stage_key(won.campaign), 1, "Again")
    assert table(won)["Player"] == (0, 0, 0, 0)


def test_a_player_keeps_his_battles_after_leaving(won, client_of):
    client, url = client_of(won.player), reverse("gazette:my_battles")
    assert Battle.objects.get().get_absolute_url() in client.get(url).text
    his = Membership.objects.filter(pk=won.player.pk)
    his.update(left_at=timezone.now())
    page = client.get(url).text
    assert ("dusk" in page, won.campaign.key in page) == (True, False)
    his.update(left_at=Battle.objects.get().opened_at)
    assert "routed" not in client.get(url).text
