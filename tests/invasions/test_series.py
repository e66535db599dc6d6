"""I16 on the site: a short series in place of the ladder."""

import re

import pytest

from campaign.core.refusals import Refusal
from campaign.invasions.actions import choosing, opening, ruling
from campaign.invasions.forms.terms import TermsForm
from campaign.invasions.league import standings
from campaign.rules.invasion import Rules, Status
from tests.invasions.play import Duel, make_league
from tests.support.cast import tick

LADDERS_WORDS = re.compile(
    r"stage|garrison|fortress|siege|counterattack|battlefield|minutes|time is up"
    r"|bridges|ladder|screenshot",
    re.I,
)


def make_best_of_three():
    cast = make_league(ladder=Rules(series=2, series_draw="defender"))
    cast.campaign.battlefields.all().delete()
    cast.campaign.provinces.filter(owner=None).update(owner=cast.enemy.side)
    target = cast.campaign.provinces.filter(owner=cast.enemy.side, borders__owner=cast.player.side)
    return Duel(cast, opening.declare(cast.player, target[0].key))


@pytest.fixture
def series(built_once):
    return built_once(make_best_of_three)


def owner_of(duel):
    return duel.campaign.provinces.get(key=duel.invasion.province).owner.key


def test_two_wins_reported_by_their_outcome_alone_take_the_province(series, client_of):
    for _game in range(2):
        assert owner_of(series) == "blue"
        url = series.campaign.url("battles:report", series.battle.key)
        sent = {"outcome": "invader", "seen": series.battle.revision}
        assert client_of(series.player()).post(url, sent).status_code == 302
        series.confirm()
        tick(series.campaign)
    assert (series.ladder.status, owner_of(series)) == (Status.CONQUERED, "red")
    assert not series.campaign.battlefields.exists()


def test_a_draw_that_counts_for_the_defender_is_still_nobodys_win(series):
    series.fight("time", "time")
    assert series.ladder.status == Status.EXPELLED
    assert {battle.result for battle in series.campaign.battles.all()} == {"draw"}
    assert {rank.battles_won for rank in standings(series.campaign)} == {0}


def test_undoing_the_last_game_takes_its_win_and_the_province_back(series):
    series.fight("invader", "invader")
    ruling.undo(series.cast.master, series.invasion, series.invasion.last_result_key(), "A slip")
    assert (series.ladder.invader_wins, owner_of(series)) == (1, "blue")
    assert series.battle.is_open


def test_a_series_has_no_garrisons_and_keeps_its_length(series):
    with pytest.raises(Refusal, match="series of games"):
        choosing.propose_garrisons(series.cast.player, series.invasion, (9, 6, 2))
    asked = set(TermsForm(series.invasion).fields) - {"seen", "reason"}
    assert asked == {"battle_days", "team_size", "series_draw"}
    ruling.set_terms(series.cast.master, series.invasion, reason="Ask", series_draw="replay")
    assert series.ladder.rules == Rules(series=2)


def test_the_briefing_has_the_masters_note_on_the_province(series, client_of):
    series.campaign.provinces.filter(key=series.invasion.province).update(note="Hold the *mill*")
    page = client_of(series.player()).get(series.battle.get_absolute_url())
    assert "Hold the <em>mill</em>" in page.text


def test_no_page_speaks_of_the_ladder(series, client_of):
    series.fight("invader")
    series.report("time")
    campaign, battle, master = series.campaign, series.battle, series.cast.master
    pages = [
        (series.player(), campaign.get_absolute_url()),
        (series.player(), campaign.url("invasions:list")),
        (series.player(), campaign.url("setup:rules")),
        (series.player(), campaign.url("battles:report", battle.key)),
        (series.player("blue"), battle.get_absolute_url()),
        (master, series.invasion.get_absolute_url()),
        (master, battle.ruling_url),
        (master, campaign.url("turns:desk")),
        (master, campaign.url("setup:house_rules")),
    ]
    for seat, url in pages:
        page = client_of(seat).get(url)
        assert page.status_code == 200
        words = re.sub(r"<svg.*?</svg>|<[^>]*>", " ", page.text, flags=re.S)
        assert LADDERS_WORDS.findall(words) == [], url
