"""A master's act keeps what has been played and agreed, and says what it cannot keep."""

import pytest

from campaign.battles.models import Battle
from campaign.core.refusals import Refusal
from campaign.invasions.actions import choosing, files, opening, ruling
from campaign.invasions.position import InvasionStep
from campaign.rules.invasion import Status
from campaign.turns.actions import mastering
from tests.invasions.play import Duel
from tests.support.cast import tick
from tests.support.forms import fields_of


@pytest.fixture
def act(duel, client_of):
    """Sends a master's form as its page fills it in, and gives that page's text."""
    client = client_of(duel.cast.master)

    def send(route, **typed):
        url = duel.invasion.url(f"invasions:{route}")
        page = client.get(url)
        assert client.post(url, fields_of(page) | {"reason": "Because"} | typed).status_code == 302
        return page.text

    return send


def confirm_in_a_pause(duel, outcome):
    mastering.pause(duel.cast.master, "A holiday")
    duel.report(outcome)
    duel.confirm()
    tick(duel.campaign)
    assert duel.battle.status == Battle.Status.SETTLED


def standing(duel):
    return [result.outcome or result.kind for result in duel.invasion.results.standing()]


def test_an_open_battle_is_played_by_the_rules_of_its_briefing(duel, act, client_of):
    duel.fight("time")
    duel.prepare()
    player, tracker = client_of(duel.player()), duel.invasion.get_absolute_url()
    briefed = player.get(tracker).context["prospects"]

    act("terms", max_repeats=1)

    assert player.get(tracker).context["prospects"] == briefed
    duel.fight("time")
    assert (duel.ladder.status, duel.ladder.rules.max_repeats) == (Status.RUNNING, 1)
    assert duel.invasion.results.last().before.ladder.rules.max_repeats is None
    duel.fight("time")
    assert duel.ladder.status == Status.ABANDONED


def test_undo_in_a_pause_strikes_out_only_the_result_that_waits(duel, act):
    duel.fight("invader")
    first = duel.invasion.results.get()
    confirm_in_a_pause(duel, "defender")
    with pytest.raises(Refusal, match="moved on"):
        ruling.undo(duel.cast.master, duel.invasion, first.key, "From an old page")

    page = act("undo")

    assert ("Blues" in page, "is struck out" in page) == (True, True)
    assert (standing(duel), duel.ladder.stage) == (["invader"], first.after.stage)
    assert duel.invasion.results.last().undo_reason == "Because"
    assert duel.battle.status == Battle.Status.FIGHTING


def test_the_first_result_can_be_undone_in_a_pause_though_it_would_end_the_invasion(duel, act):
    confirm_in_a_pause(duel, "defender")
    with pytest.raises(Refusal, match="already decided"):
        ruling.end(duel.cast.master, duel.invasion, "conquered", "I say so")
    assert duel.battle.status == Battle.Status.SETTLED
    act("undo")
    assert (standing(duel), duel.invasion.step) == ([], InvasionStep.BATTLE)


def test_ending_in_a_pause_counts_the_confirmed_result(duel, act):
    confirm_in_a_pause(duel, "invader")
    battle = duel.battle
    assert "counts first" in act("end")
    battle.refresh_from_db()
    assert (standing(duel), battle.status) == (["invader", "ruled"], Battle.Status.SETTLED)
    assert not duel.campaign.battles.open().exists()


def test_undo_keeps_the_garrisons_agreed_since(duel, act):
    duel.fight("invader")
    for seat in (duel.cast.player, duel.cast.enemy):
        choosing.propose_garrisons(seat, duel.invasion, [9, 4, 7])
    act("undo")
    position = duel.invasion.position
    assert (position.garrisons_agreed, position.ladder.rules.garrisons) == (True, (9, 7, 4))


def test_undo_says_what_goes_and_keeps_the_reports_as_drafts(duel, act, client_of):
    def draft():
        url = duel.campaign.url("battles:report", duel.battle.key)
        return fields_of(client_of(duel.player()).get(url))["minutes"]

    duel.fight("invader")
    duel.report("time", minutes=77)
    page = act("undo")
    assert "is called off, and its report does not count" in page
    assert "The choice of the map Crossroads is dropped" in page
    assert draft() == ["60"]
    duel.fight("invader")
    duel.prepare()
    assert draft() == ["77"]


def test_accepting_garrisons_never_makes_a_counter_proposal(duel, client_of):
    blue, url = client_of(duel.cast.enemy), duel.invasion.url("invasions:accept_garrisons")

    def shown():
        return {"seen": blue.get(duel.invasion.get_absolute_url()).context["proposal_seen"]}

    choosing.propose_garrisons(duel.cast.player, duel.invasion, [1, 2, 3])
    old = shown()
    choosing.propose_garrisons(duel.cast.player, duel.invasion, [9, 4, 7])
    proposal = duel.invasion.position.proposal

    assert "The proposal has changed" in blue.post(url, old, follow=True).text
    assert duel.invasion.position.proposal == proposal
    blue.post(url, shown())
    assert duel.ladder.rules.garrisons == (9, 7, 4)


def test_a_form_sent_twice_opens_one_invasion(duel, client_of):
    client, url = client_of(duel.cast.master), duel.campaign.url("invasions:open")
    typed = {"invader": "blue", "defender": "red", "place": "Southmark"}
    assert client.post(url, typed).status_code == 302
    assert "already open" in client.post(url, typed).text
    second = Duel(duel.cast, duel.campaign.invasions.get(place="Southmark"))
    ruling.end(duel.cast.master, second.invasion, "abandoned", "A false start")
    sides = duel.cast.enemy.side, duel.cast.player.side
    assert opening.open_invasion(duel.cast.master, *sides, "Southmark").ladder.running


def test_a_battlefield_is_not_added_twice(duel):
    files.save_battlefield(duel.cast.master, None, name="Ford")
    with pytest.raises(Refusal, match="Another one has this name"):
        files.save_battlefield(duel.cast.master, None, name="ford")
