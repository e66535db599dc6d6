from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.battles.actions import answering, playing
from campaign.battles.draw import Draw
from campaign.core import registry
from campaign.core.models import Campaign, Membership, Turn
from campaign.core.refusals import Refusal
from campaign.map.models import OwnWords
from campaign.notifications.models import Notification
from campaign.people.actions import benching
from campaign.rules import provinces as rules
from campaign.turns.actions import mastering
from campaign.turns.hooks import waiting_for
from tests.invasions.play import make_duel
from tests.support import war
from tests.support.cast import make_seat, tick
from tests.support.dice import seed_that

SETTINGS = {"answer_hours": 24, "bench_after_days": 7, "neutrals": "free", "overdue": "once"}


def asking_war():
    return war.make_war(**SETTINGS)


@pytest.fixture
def cast(built_once):
    return built_once(asking_war)


def attack(cast, province="d"):
    war.move(cast, red={"r1": war.attack(province)})
    return war.battle_at(cast, province)


def players(cast, party="red", province="d"):
    return war.battle_at(cast, province).party(party).active_players


def other_red(cast, seat):
    return cast.teammate if seat == cast.player else cast.player


def wait(cast, time_machine, **span):
    time_machine.move_to(timezone.now() + timedelta(**span))
    tick(cast.campaign)


def unseen_for(seat, days):
    then = timezone.now() - timedelta(days=days)
    Membership.objects.filter(pk=seat.pk).update(joined_at=then, acted_at=None)


def duties(cast, seat):
    return [duty.title for duty in registry.duties_of(cast.campaign, [seat])]


def test_one_who_accepts_keeps_the_battle(time_machine, cast, client_of):
    battle = attack(cast)
    (drawn,) = players(cast)
    assert duties(cast, drawn) == ["Attack on Dale: accept or pass"]
    client = client_of(drawn)
    assert "Will you play" in client.get(battle.get_absolute_url()).text
    page = client.post(cast.campaign.url("battles:answer", battle.key), follow=True)
    assert "Will you play" not in page.text
    wait(cast, time_machine, hours=25)
    assert players(cast) == [drawn]
    assert duties(cast, drawn) == ["Attack on Dale: play it and report"]


def test_one_is_asked_below_the_briefing_and_has_one_button_to_pass(cast, client_of):
    battle = attack(cast)
    (drawn,) = players(cast)
    client = client_of(drawn)
    asked = client.get(battle.get_absolute_url()).text
    assert asked.index('id="briefing"') < asked.index("Will you play")
    answering.accept(drawn, battle)
    for page in (asked, client.get(battle.get_absolute_url()).text):
        assert (page.count('name="pass"'), page.count('id="briefing"')) == (1, 1)


@pytest.mark.parametrize(("days", "candidates"), [(1, 2), (2.5, 1)])
def test_one_who_missed_the_orders_is_passed_over(time_machine, cast, days, candidates):
    time_machine.move_to(timezone.now() + timedelta(days=days))
    Membership.objects.exclude(pk=cast.teammate.pk).update(acted_at=timezone.now())
    (pick,) = attack(cast).party("red").draw
    assert len(pick["among"]) == candidates and cast.player.key in pick["among"]


def test_silence_draws_another_but_a_sides_last_player_keeps_it(time_machine, cast):
    attack(cast)
    (drawn,) = players(cast)
    wait(cast, time_machine, hours=23)
    assert players(cast) == [drawn]
    for _day in range(2):
        wait(cast, time_machine, hours=25)
        assert (players(cast), players(cast, "blue")) == ([other_red(cast, drawn)], [cast.enemy])


def test_silence_hands_no_battle_to_a_teammate_who_has_stopped_coming(time_machine, cast):
    attack(cast)
    (drawn,) = players(cast)
    unseen_for(other_red(cast, drawn), days=4)
    wait(cast, time_machine, hours=25)
    assert players(cast) == [drawn]


def test_nobody_is_replaced_once_the_battle_is_reported(time_machine, cast):
    battle = attack(cast)
    drawn = players(cast)
    war.report(cast.enemy, battle, b1a=1)
    wait(cast, time_machine, hours=25)
    assert players(cast) == drawn
    with pytest.raises(Refusal, match="no longer"):
        answering.pass_on(drawn[0], battle)


def test_scouts_are_asked_only_once_the_ambush_is_sprung(time_machine, cast):
    Turn.objects.update(seed=seed_that(lambda dice: dice.roll("stealth.r1").value == 20))
    war.move(cast, red={"r1": rules.Order(rules.OrderKind.SCOUT, "d", {"r1a": 4})})
    (scout,) = players(cast)
    wait(cast, time_machine, hours=30)
    assert (players(cast), duties(cast, scout)) == ([scout], [])
    playing.choose(cast.enemy, war.battle_at(cast, "d"), {"b1a": 10})
    assert duties(cast, scout) == ["Ambush in Dale: accept or pass"]
    wait(cast, time_machine, hours=25)
    assert players(cast) == [other_red(cast, scout)]


def test_a_pause_stops_the_time_to_answer(time_machine, cast):
    attack(cast)
    drawn = players(cast)
    mastering.pause(cast.master, "A break")
    wait(cast, time_machine, days=3)
    mastering.resume(cast.master, "Back")
    wait(cast, time_machine, hours=23)
    assert players(cast) == drawn


def test_when_all_pass_the_site_plays_until_one_of_them_takes_it(cast, client_of):
    battle = attack(cast)
    for _player in range(2):
        answering.pass_on(players(cast)[0], battle)
    tick(cast.campaign)
    assert war.battle_at(cast, "d").party("red").is_automated
    assert not waiting_for(cast.master)
    client_of(cast.player).post(cast.campaign.url("battles:answer", battle.key), {"take": "1"})
    assert players(cast) == [cast.player]
    assert not war.battle_at(cast, "d").party("red").is_automated
    with pytest.raises(Refusal):
        answering.take_on(cast.teammate, battle)


def test_a_side_with_no_player_waits_for_no_master(cast):
    war.place(
        cast,
        r1=war.army("red", "c", r1a=("spear", 40)),
        g1=war.army("green", "f", g1a=("spear", 40)),
    )
    assert attack(cast, "f").party("green").is_automated
    assert not waiting_for(cast.master)


def test_an_invasion_is_not_rolled_before_its_players_have_joined(db, time_machine):
    duel = make_duel()
    duel.prepare()
    Campaign.objects.update(**SETTINGS)
    duel.cast.campaign.seats.filter(role="player").update(left_at=timezone.now())
    mastering.retry(duel.cast.master)
    wait(duel.cast, time_machine, days=2)
    assert not duel.cast.campaign.battles.get().parties.filter(is_automated=True).exists()


def test_one_who_has_stopped_coming_is_benched_before_the_draw_until_he_returns(cast, client_of):
    unseen_for(cast.player, 8)
    unseen_for(cast.enemy, 6)
    attack(cast)
    assert list(cast.campaign.seats.benched()) == [cast.player]
    assert war.battle_at(cast, "d").party("red").draw[0]["among"] == [cast.teammate.key]
    assert cast.campaign.log.filter(is_sites=True, template__startswith="Benched").count() == 1
    client_of(cast.player).get(cast.campaign.get_absolute_url())
    assert not cast.campaign.seats.benched().exists()


def test_nobody_is_benched_who_has_missed_nothing(cast):
    unseen_for(cast.player, 30)
    mastering.retry(cast.master)
    tick(cast.campaign)
    assert not cast.campaign.seats.benched().exists()


def test_a_masters_benching_moves_the_battle_and_outlasts_a_visit(cast, client_of):
    attack(cast)
    (drawn,) = players(cast)
    url = cast.campaign.url("people:bench", drawn.key)
    benching.set_benched(cast.master, drawn, True, "Exams")
    tick(cast.campaign)
    assert players(cast) == [other_red(cast, drawn)]
    assert "no games" in client_of(drawn).get(cast.campaign.get_absolute_url()).text
    assert list(cast.campaign.seats.benched()) == [drawn]
    master = client_of(cast.master)
    master.post(url, {"reason": "Over", "seen": master.get(url).context["form"].initial["seen"]})
    assert not cast.campaign.seats.benched().exists()


def test_a_carried_battle_counts_in_the_draw_and_leaves_a_benched_player(cast):
    attack(cast)
    (drawn,) = players(cast)
    mastering.resolve_now(cast.master, mastering.phase_key(cast.campaign.turn), "Late", "carry")
    tick(cast.campaign)
    assert Draw(cast.campaign, cast.campaign.turn.dice).battles[drawn.pk] == 1
    benching.set_benched(cast.master, drawn, True, "Gone")
    war.move(cast)
    assert players(cast) == [other_red(cast, drawn)]


def meet_neutrals(cast, **orders):
    war.place(
        cast,
        r1=war.army("red", "b", r1a=("spear", 40)),
        r2=war.army("red", "b", r2a=("spear", 40)),
        b1=war.army("blue", "d", b1a=("spear", 40)),
        n1=war.army("neutral", "c", n1a=("troll", 3)),
    )
    war.move(cast, red={"r1": war.attack("c"), **orders})
    return war.battle_at(cast, "c")


def test_the_neutrals_go_to_a_player_with_no_game_or_else_to_dice(cast):
    green = make_seat(cast.campaign, "Green", "green")
    battle = meet_neutrals(cast, r2=war.attack("d"))
    assert battle.party("neutral").draw[0]["among"] == [green.key]
    answering.pass_on(green, battle)
    assert war.battle_at(cast, "c").party("neutral").is_automated


def test_the_neutrals_of_a_war_in_points_are_veiled_too(db, client_of):
    armies = {
        "r1": {"side": "red", "at": "b", "points": 500},
        "n1": {"side": "neutral", "at": "c", "points": 300},
    }
    sides = {key: {} for key in ("red", "blue", "green")}
    points = {"rules": {"armies": "points"}, "races": {}, "units": {}}
    cast = war.make_war(points | {"sides": sides, "armies": armies}, **SETTINGS)
    cast.campaign.armies.filter(key="n1").update(name="Guard of Cairn")
    battle = attack(cast, "c")
    for seat in (*players(cast, "red", "c"), cast.enemy):
        playing.offer_dice(seat, battle)
    page = client_of(cast.enemy).get(battle.get_absolute_url()).text
    assert "It was settled by dice" in page
    assert "Cairn" not in page
    assert ".c." not in page


def test_whoever_plays_the_neutrals_is_never_told_the_province(cast, client_of):
    OwnWords.objects.create(campaign=cast.campaign)
    cast.campaign.provinces.filter(key="c").update(note="The secret stones")
    battle, url, client = meet_neutrals(cast), cast.campaign.url, client_of(cast.enemy)
    (red,) = players(cast, "red", "c")
    assert players(cast, "neutral", "c") == [cast.enemy]
    assert "Attack on Cairn" in client_of(red).get(battle.get_absolute_url()).text

    def told():
        routes = ("battle", "report", "hand_over", "propose_meeting")
        pages = [url(f"battles:{route}", battle.key) for route in routes]
        pages += [
            url("battles:list"),
            "/",
            *map(reverse, ["notifications:inbox", "notifications:calendar"]),
        ]
        text = "".join(client.get(page, follow=True).text for page in pages)
        notices = Notification.objects.filter(seat=cast.enemy, topic__in=["drawn", "report"])
        assert notices
        data = [find(cast.enemy.user) for find in registry.personal_data]
        return text + repr(data)

    texts = [told()]
    home = client.get(url("turns:home")).text
    assert home.count("A clash with the neutrals") == 2  # his duty, and the link beside the map
    for seat in (red, cast.enemy):
        playing.offer_dice(seat, battle)
    for text in (*texts, told()):
        assert "A clash with the neutrals" in text
        for secret in ("Cairn", "secret stones", ".c."):
            assert secret not in text
