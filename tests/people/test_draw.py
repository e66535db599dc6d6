from collections import Counter
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.battles.draw import Draw
from campaign.battles.models import Battle, Party
from campaign.people.actions.whereabouts import add_absence, set_towns
from campaign.people.availability import town_key
from campaign.rules.dice import Dice
from tests.support.cast import make_seat
from tests.support.war import attack, battle_at, fight, move


def away(seat, first, last):
    today = timezone.localdate()
    add_absence(seat.user, today + timedelta(first), today + timedelta(last))


def sitting(cast, seed="seed"):
    return Draw(cast.campaign, Dice(seed), timezone.now() + timedelta(days=4))


def pair(cast, draw, subject="d"):
    parties = [Party(key=seat.side.key, side=seat.side) for seat in (cast.player, cast.enemy)]
    teams = draw.players(subject, parties, {}, 1)
    return tuple(str(seat) for team in teams.values() for seat in team)


def tally(cast, times):
    """The first pair of a sitting, under so many seeds."""
    draw, pairs = sitting(cast), Counter()
    for seed in range(times):
        draw.dice, draw.battles = Dice(str(seed)), Counter()
        pairs[pair(cast, draw)] += 1
    return pairs


@pytest.mark.parametrize(
    ("one", "other"),
    [("Орёл", " г. ОРЕЛ"), ("Ростов-на-Дону", "ростов на дону"), ("St. Ives", "st ives")],
)
def test_spellings_of_one_town(one, other):
    assert town_key(one) == town_key(other) != town_key("Гомель")


def test_equals_are_drawn_equally_often(cast):
    make_seat(cast.campaign, "Third", "red")
    pairs = tally(cast, 900)
    assert len(pairs) == 3
    assert all(250 < count < 350 for count in pairs.values())


def test_every_pair_that_shares_a_town_is_drawn_and_no_other(cast):
    towns = {cast.player: "Тверь", cast.enemy: "ТВЕРЬ", cast.teammate: "Омск"}
    towns[make_seat(cast.campaign, "Omsk", "blue")] = "омск"
    towns[make_seat(cast.campaign, "Far", "red")] = "Чита"
    for seat, town in towns.items():
        set_towns(seat.user, [town])
    assert set(tally(cast, 40)) == {("Player", "Enemy"), ("Teammate", "Omsk")}


def test_a_town_never_outweighs_the_count_of_battles(cast):
    make_seat(cast.campaign, "Third", "red")
    for seat in (cast.player, cast.enemy):
        set_towns(seat.user, ["York"])
    draw = sitting(cast)
    reds = [pair(cast, draw, str(number))[0] for number in range(30)]
    for start in range(0, 30, 3):
        assert reds[start] == "Player"
        assert set(reds[start : start + 3]) == {"Player", "Teammate", "Third"}


@pytest.mark.parametrize(
    ("absences", "is_drawn"),
    [([(0, 4)], False), ([(0, 1), (4, 9)], False), ([(0, 1), (0, 0)], True), ([(5, 30)], True)],
)
def test_someone_away_for_most_of_the_days_is_not_drawn(cast, absences, is_drawn):
    for first, last in absences:
        away(cast.player, first, last)
    assert (("Player", "Enemy") in tally(cast, 20)) == is_drawn


def test_with_everyone_away_the_masters_are_asked(cast):
    away(cast.enemy, 0, 30)
    move(cast, red={"r1": attack("d")})
    assert battle_at(cast, "d").party("blue").lacks_a_player
    assert cast.master.notifications.filter(cause__startswith="unmanned").count() == 1


def test_a_pick_can_be_checked_against_the_seed(cast):
    move(cast, red={"r1": attack("d")})
    battle = battle_at(cast, "d")
    [pick], [drawn] = battle.party("red").draw, battle.party("red").active_players
    assert pick["among"] == [cast.player.key, cast.teammate.key]
    assert Dice(battle.turn.seed).pick(pick["roll"], pick["among"]) == drawn.key == pick["drawn"]


@pytest.mark.parametrize("is_unfought", [False, True])
@pytest.mark.parametrize("is_rolled_back", [False, True])
@pytest.mark.parametrize("is_unaware", [False, True])
def test_only_known_battles_that_stand_count(cast, is_unfought, is_rolled_back, is_unaware):
    battle = fight(cast)
    red, blue = (battle.party(key).players.get().pk for key in ("red", "blue"))
    if is_unfought:
        cast.campaign.battles.update(status=Battle.Status.CARRIED)
    if is_rolled_back:
        cast.campaign.turns.update(superseded_at=timezone.now())
    battle.parties.filter(key="red").update(is_unaware=is_unaware)
    stands = not (is_unfought or is_rolled_back)
    assert sitting(cast).battles == Counter({red: stands and not is_unaware, blue: stands})


def test_a_sitting_takes_five_queries(cast, django_assert_num_queries):
    for number in range(6):
        seat = make_seat(cast.campaign, f"Extra{number}", "red")
        set_towns(seat.user, ["York"])
        away(seat, 0, 1)
    with django_assert_num_queries(5):
        draw = sitting(cast)
        for number in range(20):
            pair(cast, draw, str(number))


def test_the_page_keeps_towns_and_dates(cast, client_of):
    client, url, user = client_of(cast.player), reverse("people:availability"), cast.player.user
    set_towns(cast.enemy.user, ["Тверь"])
    client.post(url, {"known": "Тверь", "typed": "ТВЕРЬ, York,,"})
    assert [town.name for town in user.towns.all()] == ["Тверь", "York"]
    response = client.post(url, {"first_day": "2999-05-02", "last_day": "2999-05-01"})
    assert "The last day comes before the first" in response.text
    client.post(url, {"first_day": "2999-05-01", "last_day": "2999-05-02"})
    key = user.absences.get().key
    client_of(cast.enemy).post(url, {"remove": key})
    assert user.absences.exists()
    client.post(url, {"remove": key})
    assert not user.absences.exists()
