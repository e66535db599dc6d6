from datetime import UTC, datetime
from xml.etree import ElementTree

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.battles.models import Battle
from campaign.gazette.actions import awarding, editing
from campaign.gazette.issues import issues_of
from campaign.history.actions import amending, rewinding
from campaign.invasions.actions import opening
from campaign.turns.actions import mastering
from tests.gazette.play import all_outside, outside, publish, table, take_dale
from tests.grid import field
from tests.history.play import apply, end, exported, load, pass_turns, roll_back
from tests.invasions import play
from tests.support.cast import make_user, seat_cast, tick


def test_the_masters_words_wait_for_their_issue(cast):
    publish(cast, "results")
    editing.write_words(cast.master, 1, "Dale falls", "marked-words")
    assert "marked-words" not in all_outside(cast)
    take_dale(cast)
    assert all(text in outside(cast, "front").text for text in ("Dale falls", "marked-words"))


def test_every_member_reads_the_same_issue_and_can_copy_it(won, client_of, settings):
    url = won.campaign.url("gazette:front")
    for seat in (won.master, won.player):
        page = client_of(seat).get(url)
        assert "Dale" not in page.text
    lines = page.context["text"].splitlines()
    assert lines[:5] == [
        "The Test War",
        "Turn 1: Reds routed Blues",
        "• Reds routed Blues (Player – Enemy)",
        "Standings (wins–draws–losses):",
        "Reds: 1–0–0",
    ]
    assert lines[-1] == settings.SITE_URL + won.campaign.url("gazette:public_issue", 1)


def test_an_old_issue_keeps_its_standings(won):
    pass_turns(won)
    awarding.award(won.master, won.player.side, "The Bold", 0, "Later")
    assert "The Bold" in outside(won, "issue", 2).text
    assert "The Bold" not in outside(won, "issue", 1).text


def test_a_roll_back_withdraws_the_issue_and_offers_its_words_again(won, client_of):
    editing.write_words(won.master, 1, "", "marked-words")
    rewinding.roll_back(won.master, rewinding.stage_key(won.campaign), 1, "Again")
    assert outside(won, "issue", 1).status_code == 404
    assert not any(text in all_outside(won) for text in ("routed", "marked-words"))
    assert "marked-words" in client_of(won.master).get(won.campaign.url("gazette:words", 1)).text


def test_an_amended_result_is_told_as_it_now_stands(won):
    battle = Battle.objects.with_parties().get()
    amending.draft_verdict(won.master, battle, {"result": "victory", "winner": "blue"})
    apply(won, battle)
    page = outside(won, "front").text
    assert ("Blues beat Reds" in page, "Amended" in page, "dusk" in page) == (True, True, False)


def test_the_whole_story_takes_no_more_queries_for_more_turns(won):
    def queries():
        end(won)
        with CaptureQueriesContext(connection) as asked:
            assert "The whole story" in outside(won, "front").text
        return len(asked)

    queries_of_two_turns = queries()
    roll_back(won, 2)
    pass_turns(won, 3)
    assert queries() <= queries_of_two_turns


def test_a_grid_has_a_board_and_is_ranked_by_its_forts(db):
    cast = field.start(seat_cast(field.new_campaign()))
    publish(cast, "results")
    awarding.award(cast.master, cast.player.side, "", 2, "Painting")
    assert list(table(cast).items())[:2] == [("Blue", (0, 0, 0, 0)), ("Red", (0, 0, 0, 2))]
    assert "The Field" in ElementTree.fromstring(outside(cast, "latest_map").text)[0].text


def test_a_league_has_an_issue_on_the_monday_after_a_battle(db, time_machine):
    time_machine.move_to(datetime(2031, 1, 1, 12, tzinfo=UTC))  # a Wednesday
    cast = play.make_league(battle_days=60, choice_hours=700)
    publish(cast, "results")
    duel = play.Duel(cast, opening.declare(cast.player, "d"))
    tick(cast.campaign)
    duel.fight("invader")
    assert issues_of(cast.campaign) == []
    page = outside(cast, "front").text
    assert all(text in page for text in ("Stop press", "Reds beat Blues", "Invasions"))

    time_machine.move_to(datetime(2031, 1, 6, 9, 1, tzinfo=UTC))
    tick(cast.campaign)
    assert "Issue 1: Reds beat Blues" in outside(cast, "feed").text
    drawn = outside(cast, "map", 1).text
    cast.campaign.provinces.filter(key="c").update(owner=cast.player.side)
    assert outside(cast, "map", 1).text == drawn

    time_machine.move_to(datetime(2031, 1, 14, tzinfo=UTC))
    mastering.end(cast.master, [cast.player.side], "Enough")
    tick(cast.campaign)
    assert cast.campaign.issues.exclude(out_at=None).count() == 2
    assert "Victory goes to: Reds" in outside(cast, "front").text
    assert load(exported(cast.master), make_user("Loader")).campaign.issues.count() == 2


def test_a_single_invasion_has_no_map_but_a_title_card(db):
    cast = play.make_duel().cast
    publish(cast, "results")
    assert "Northmark" in outside(cast, "front").text
    assert outside(cast, "latest_map").status_code == 404
    assert outside(cast, "latest_preview").content.startswith(b"\x89PNG")
