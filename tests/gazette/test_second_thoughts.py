"""What outsiders and groups get once a result, a setting or a player's wish has changed."""

import pytest

from accounts.models import User
from campaign.core.models import Campaign
from campaign.friendlies.actions import arranging
from campaign.gazette import editions, issues
from campaign.gazette.actions import editing
from campaign.invasions.actions import ruling
from campaign.notifications.models import Channel
from campaign.turns.actions import mastering
from tests.gazette.play import all_outside, outside, publish, take_dale
from tests.history.play import exported, load, pass_turns, roll_back
from tests.invasions import play
from tests.invasions.test_in_a_war import MARKED
from tests.notifications import stand_ins
from tests.notifications.test_gazette_posts import add_group, look_again_and_post
from tests.setup.test_late_sides import add
from tests.support import war
from tests.support.cast import make_user


@pytest.fixture
def discord(settings):
    with stand_ins.Discord() as service:
        settings.DISCORD_API_URL = service.url
        yield service


def call_him_zebulon(seat, is_unnamed=True):
    User.objects.filter(pk=seat.user_id).update(name="Zebulon", is_unnamed=is_unnamed)


def subjects(discord):
    return [text.split(" · ")[0].replace("\\", "") for text in discord.texts]


def undo(duel, reason):
    invasion = duel.invasion
    ruling.undo(duel.cast.master, invasion, invasion.last_result_key(), reason)


def test_an_invasions_public_page_names_no_unnamed_player(db, client, client_of):
    duel = play.make_duel(is_public=True)
    duel.prepare()
    call_him_zebulon(duel.player())
    duel.fight("invader")
    undo(duel, "Zebulon asked for it")
    duel.battle.parties.update(guest="Visitor")
    page = client.get(duel.invasion.public_url).text
    assert all(text in page for text in ("An unnamed player", "Enemy", "… asked for it"))
    assert not any(text in page for text in ("Zebulon", "Visitor"))
    inside = client_of(duel.cast.enemy).get(duel.invasion.get_absolute_url()).text
    assert all(text in inside for text in ("Visitor, for Zebulon", "Zebulon asked for it"))


def test_a_loaded_copy_strikes_its_players_names_out_of_texts(won):
    call_him_zebulon(won.player)
    editing.write_words(won.master, 1, "", "Well played, Zebulon.")
    won.master = load(exported(won.master), make_user("Loader"))
    won.campaign = won.master.campaign
    publish(won, "results")
    assert "Well played, …" in all_outside(won)
    assert "Zebulon" not in all_outside(won)


@pytest.mark.parametrize("change", ["unnamed", "deleted"])
def test_a_waiting_post_does_not_name_one_who_has_since_withdrawn(cast, discord, change):
    call_him_zebulon(cast.player, is_unnamed=False)
    publish(cast, "results")
    add_group(cast.campaign)
    take_dale(cast)
    if change == "unnamed":
        call_him_zebulon(cast.player)
    else:
        User.objects.filter(pk=cast.player.user_id).delete()
    look_again_and_post(cast.campaign)
    assert discord.texts == []


def test_a_change_of_publicity_costs_no_deadline(cast, discord):
    add_group(cast.campaign)
    Channel.objects.update(muted=[])
    mastering.pause(cast.master, "A holiday")
    publish(cast, "results")
    look_again_and_post(cast.campaign)
    assert subjects(discord) == ["The campaign is paused"]


def test_a_delay_that_is_not_in_use_changes_nothing(cast, discord):
    publish(cast, "results", delay=1)
    add_group(cast.campaign)
    take_dale(cast)
    logged = cast.campaign.log.count()
    publish(cast, "results", delay=3)
    look_again_and_post(cast.campaign)
    assert "Turn 1: Reds routed Blues" in subjects(discord)
    assert cast.campaign.log.count() == logged


def test_a_group_is_told_of_an_undone_result_and_of_the_new_one(db, discord):
    duel = play.make_duel()
    publish(duel.cast, "results")
    add_group(duel.campaign)
    duel.fight("invader")
    undo(duel, "A private matter")
    players = duel.player()
    duel.fight("defender")
    for _ in range(2):
        look_again_and_post(duel.campaign)
    assert subjects(discord) == [
        "Reds beat Blues",
        "A result no longer stands: Reds – Blues",
        "Blues beat Reds",
    ]
    assert f"Enemy – {players}" in discord.texts[-1]


def test_a_result_that_a_roll_back_reopens_is_corrected_and_never_repeated(db, discord):
    cast = war.make_war(MARKED, publicity="results")
    war.move(cast, red={"r1": war.attack("d")})
    duel = play.Duel(cast, cast.campaign.invasions.get())
    duel.report("invader")
    war.move(cast)
    add_group(cast.campaign)
    Channel.objects.update(muted=["deadlines", "gazette"])
    for outcome in ("invader", "invader", "defender"):
        if outcome == "defender":
            duel.report(outcome)
        duel.confirm()
        look_again_and_post(cast.campaign)
        roll_back(cast, 3)
    assert subjects(discord) == ["Reds beat Blues", "A corrected result: Blues beat Reds"]


def test_a_struck_out_friendly_is_told_without_the_unnamed(db, discord):
    cast = war.make_war(has_friendlies=True, publicity="results")
    call_him_zebulon(cast.player)
    add_group(cast.campaign)
    battle = arranging.record(cast.player, cast.enemy, "won")
    war.confirm(battle, cast.enemy)
    look_again_and_post(cast.campaign)
    arranging.strike_out(cast.master, cast.campaign.friendlies.get(), "Never played")
    look_again_and_post(cast.campaign)
    assert subjects(discord) == [
        "An unnamed player won against Enemy",
        "A result no longer stands: An unnamed player – Enemy",
    ]


def test_whoever_records_a_friendly_is_told_who_reads_its_story(won, client_of):
    Campaign.objects.update(has_friendlies=True)
    page = client_of(won.player).get(won.campaign.url("friendlies:record")).text
    assert "your enemies and anyone on the web" in page


def test_a_posts_table_has_scores_only_if_the_public_knows_them(won):
    def text():
        return editions.as_text(issues.issues_of(won.campaign)[0], is_newest=True)

    assert "score" not in text()
    publish(won, "all")
    assert "\n1. Reds: 1–0–0, score " in text()
    publish(won, "nothing")
    assert "Standings" not in text()


def test_results_come_before_a_map_that_shows_nothing(won):
    def leads():
        page = outside(won, "issue", 1).text
        return page.index('class="poster') < page.index('class="telling')

    assert not leads()
    publish(won, "delayed")
    pass_turns(won)
    assert leads()


def test_a_late_side_puts_no_fog_on_an_old_issue(won):
    publish(won, "all")
    pass_turns(won)
    add(won, race="men")
    rows = outside(won, "issue", 1).context["standings"].sides
    assert (rows[0].name, rows[0].place) == ("Reds", 1)
    assert {row.name: row.score for row in rows}["Latecomers"] == 0
    publish(won, "results")
    assert {row.score for row in outside(won, "issue", 1).context["standings"].sides} == {None}
