from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.battles.actions import handing, playing, ruling
from campaign.battles.draw import Draw
from campaign.core import registry
from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.friendlies.actions import arranging
from campaign.history.actions import rewinding
from campaign.people.actions import members
from campaign.turns.actions import mastering
from campaign.turns.hooks import waiting_for
from tests.grid import field
from tests.invasions.play import make_league
from tests.support import war
from tests.support.cast import make_seat, seat_cast, tick


def friendly_war():
    return war.make_war(has_friendlies=True, friendly_coins=25, paid_friendlies=2)


@pytest.fixture
def cast(built_once):
    return built_once(friendly_war)


def play(seat, opponent, outcome="won"):
    battle = arranging.record(seat, opponent, outcome)
    war.confirm(battle, opponent)
    return battle


def offers(cast):
    proposed = cast.campaign.friendlies.proposed().filter(is_offer=True)
    return [{each.host, each.guest} for each in proposed]


def treasury(cast, side="blue"):
    return cast.campaign.sides.get(key=side).realm.treasury


def earned(cast, *games):
    """What blue's treasury gains in a turn with these games."""
    before = treasury(cast)
    for game in games:
        play(*game)
    war.move(cast)
    return treasury(cast) - before


def wait(cast, time_machine, **span):
    time_machine.move_to(timezone.now() + timedelta(**span))
    tick(cast.campaign)


def test_those_with_no_battle_are_offered_each_other(cast):
    green = make_seat(cast.campaign, "Green", "green")
    war.move(cast, red={"r1": war.attack("d")})
    (drawn,) = war.battle_at(cast, "d").party("red").active_players
    (idle,) = {cast.player, cast.teammate} - {drawn}
    assert offers(cast) == [{idle, green}]
    titles = [duty.title for duty in registry.duties_of(cast.campaign, [green])]
    assert titles == [f"Would you play a friendly with {idle}?"]


def test_the_odd_one_out_is_offered_a_game_too_and_offers_are_renewed_each_turn(cast):
    for _turn in range(2):
        war.move(cast)
        assert set().union(*offers(cast)) == {cast.player, cast.teammate, cast.enemy}
        assert len(offers(cast)) == 2
    assert cast.campaign.turn.number == 3


def test_one_who_declines_is_left_alone_and_his_partner_is_offered_another(cast):
    greens = [make_seat(cast.campaign, f"Green{n}", "green") for n in range(3)]
    war.move(cast, red={"r1": war.attack("d")})
    offer = cast.campaign.friendlies.of(greens[0]).get()
    arranging.decline(greens[0], offer)
    tick(cast.campaign)
    offered = set().union(*offers(cast))
    assert greens[0] not in offered
    assert offer.opponent_of(greens[0]) in offered


def test_a_challenge_is_played_through_the_pages(cast, client_of):
    url, mine, his = cast.campaign.url, client_of(cast.player), client_of(cast.enemy)
    mine.post(url("friendlies:list"), {"opponent": cast.enemy.key})
    friendly = cast.campaign.friendlies.get()
    assert "Player invites you to a friendly" in his.get(url("turns:home")).text
    assert client_of(cast.teammate).post(url("friendlies:answer", friendly.key)).status_code == 404
    assert "Call the game off" in his.post(url("friendlies:answer", friendly.key), follow=True).text
    battle = cast.campaign.battles.get()
    his.post(url("battles:report", battle.key), {"result": 0, "seen": battle.revision})
    war.confirm(battle, cast.player)
    outcomes = {str(p.appearances.get()): p.outcome for p in battle.parties.all()}
    assert outcomes == {"Player": "won", "Enemy": "lost"}
    assert "Victory: Player" in client_of(cast.spectator).get(url("friendlies:list")).text
    assert "Reds: 25 to the treasury" in mine.get(battle.get_absolute_url()).text
    assert "Strike the game out" in client_of(cast.master).get(battle.ruling_url).text


def test_a_game_sent_twice_is_recorded_once(cast, client_of):
    sent = {"opponent": cast.teammate.key, "outcome": "lost", "story": "A near thing"}
    client, url = client_of(cast.player), cast.campaign.url("friendlies:record")
    assert "Victory: Teammate" in client.post(url, sent, follow=True).text
    again = client.post(url, sent)
    assert "not confirmed yet" in again.text
    assert "A near thing" in again.text
    assert cast.campaign.battles.count() == 1


def test_only_two_players_of_a_campaign_with_friendlies_can_meet(cast):
    for opponent in (cast.player, cast.spectator, cast.rival):
        with pytest.raises(Refusal):
            arranging.challenge(cast.player, opponent)
    Campaign.objects.update(has_friendlies=False)
    with pytest.raises(Refusal, match="no friendlies"):
        arranging.record(cast.player, cast.enemy, "won")
    assert not cast.campaign.friendlies.exists()


def test_coins_come_with_the_income_up_to_the_limit(cast):
    income, game = earned(cast), (cast.player, cast.enemy)
    assert earned(cast, game, game, game) == income + 50
    assert earned(cast, game) == income + 25
    assert earned(cast) == income


def test_a_roll_back_keeps_the_game_and_pays_for_it_once(cast):
    paid = earned(cast, (cast.player, cast.enemy))
    rewinding.roll_back(cast.master, rewinding.stage_key(cast.campaign), 1, "Again")
    tick(cast.campaign)
    assert cast.campaign.battles.counted().count() == 1
    assert earned(cast) == paid


@pytest.mark.parametrize("is_paid", [False, True])
def test_a_game_that_is_struck_out_earns_nothing(cast, is_paid):
    income, start = earned(cast), treasury(cast)
    battle = play(cast.player, cast.enemy)
    if is_paid:
        war.move(cast)
    arranging.strike_out(cast.master, battle.friendly, "Never played")
    war.move(cast)
    assert treasury(cast) == start + income * (1 + is_paid)
    assert not cast.campaign.battles.counted().exists()


def test_an_unplayed_or_disputed_friendly_lapses_and_holds_up_nobody(time_machine, cast):
    Campaign.objects.update(overdue="dice", rulings_wait_days=3)
    unplayed = arranging.accept(cast.enemy, arranging.challenge(cast.player, cast.enemy)).battle
    disputed = arranging.record(cast.teammate, cast.enemy, "won")
    playing.dispute(cast.enemy, disputed, disputed.revision, "It was a draw")
    war.move(cast)
    assert cast.campaign.turn.number == 2
    assert not waiting_for(cast.master)
    wait(cast, time_machine, days=8)
    for battle in (unplayed, disputed):
        battle.refresh_from_db()
        assert (battle.status, battle.settled_by) == ("cancelled", "")


def test_a_master_may_still_rule_on_a_dispute(cast):
    battle = arranging.record(cast.player, cast.enemy, "won")
    playing.dispute(cast.enemy, battle, battle.revision, "It was a draw")
    ruling.give_verdict(cast.master, battle, battle.revision, {"winner": None}, "I saw it")
    battle.refresh_from_db()
    assert battle.result == "draw"


def test_a_friendly_never_changes_hands_or_counts_in_the_draw(cast):
    battle = arranging.accept(cast.enemy, arranging.challenge(cast.player, cast.enemy)).battle
    assert not Draw(cast.campaign, cast.campaign.turn.dice).battles
    with pytest.raises(Refusal, match="between the two"):
        handing.hand_over(cast.player, battle, cast.teammate)
    members.leave(cast.player)
    battle.refresh_from_db()
    assert battle.status == "cancelled"


def test_a_league_offers_games_every_week(db, time_machine):
    cast = make_league()
    Campaign.objects.update(has_friendlies=True, friendly_coins=25)
    mastering.retry(cast.master)
    tick(cast.campaign)
    first = list(cast.campaign.friendlies.proposed())
    assert {cast.player, cast.teammate, cast.enemy} <= set().union(*offers(cast))
    assert not play(cast.player, cast.enemy).friendly.prizes.exists()
    wait(cast, time_machine, days=7, minutes=1)
    assert offers(cast)
    assert not set(first) & set(cast.campaign.friendlies.proposed())


def test_a_grid_plays_on_beside_a_friendly(db, client_of):
    cast = field.start(seat_cast(field.new_campaign()))
    Campaign.objects.update(has_friendlies=True)
    battle = arranging.record(cast.player, cast.enemy, "won")
    field.resolve(cast)
    assert cast.campaign.turn.number == 2
    war.confirm(battle, cast.enemy)
    assert "Victory: Player" in client_of(cast.player).get(cast.campaign.url("battles:list")).text
