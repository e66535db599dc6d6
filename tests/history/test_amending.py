import pytest

from campaign.battles.actions import ruling
from campaign.core.refusals import Refusal
from campaign.history.actions import amending
from campaign.rules import codec, grid
from campaign.rules.errors import RuleError
from tests.grid import field
from tests.history.play import apply, changes_of, half, pass_turns, roll_back, state_of, win_dale
from tests.support import war
from tests.support.cast import make_seat, seat_cast, tick
from tests.support.forms import fields_of

RED_WINS = {"result": "victory", "winner": "red"}


def amend(cast, battle, verdict=RED_WINS, **halves):
    for side, report in halves.items():
        amending.draft_report(cast.master, battle.party(side), report)
    amending.draft_verdict(cast.master, battle, verdict)


def told(cast, battle):
    return [(c.text, c.applies, c.remark_text) for c in changes_of(cast, battle)]


def spears(cast, army="r1"):
    return state_of(cast.campaign).armies[army].regiments[f"{army}a"].count


def test_a_draft_changes_nothing_until_it_is_applied_logged_and_told(cast):
    battle = win_dale(cast, red=12)
    pass_turns(cast, 2)
    amend(cast, battle, red=half(r1a=2))
    assert told(cast, battle) == [("Reds, Army 1: Spearmen +10", True, "")]
    assert spears(cast) == 28

    apply(cast, battle)

    assert spears(cast) == 38
    assert war.battle_at(cast, "d").party("red").report == half(r1a=2)
    assert "Spearmen +10" in str(cast.campaign.log.first())
    assert "Spearmen +10" in str(cast.teammate.notifications.first().message)
    to_blue = str(cast.enemy.notifications.first().message)
    assert "amended" in to_blue
    assert "Spearmen" not in to_blue


def test_a_second_amendment_adds_only_its_own_difference(cast):
    battle = win_dale(cast, red=12)
    for fallen in (2, 5):
        amend(cast, battle, red=half(r1a=fallen))
        apply(cast, battle)
    assert spears(cast) == 35


def test_a_reversed_result_gives_what_the_right_report_would_have(cast):
    verdict = {"result": "victory", "winner": "blue"}
    battle = win_dale(cast)
    amend(cast, battle, verdict)
    apply(cast, battle)
    adjusted = state_of(cast.campaign)

    roll_back(cast, 1)
    battle = war.fight(cast)
    war.report(cast.player, battle, r1a=2)
    war.report(cast.enemy, battle, b1a=20)
    ruling.give_verdict(cast.master, battle, battle.revision, verdict, "As played")
    tick(cast.campaign)
    right = state_of(cast.campaign)
    assert adjusted.owners["d"] == "blue"
    assert (adjusted.armies, adjusted.owners, adjusted.sides) == (
        right.armies,
        right.owners,
        right.sides,
    )


def test_losses_are_clamped_and_what_has_moved_or_died_is_named(cast):
    battle = win_dale(cast)
    war.place(cast, r1=war.army("red", "c", r1a=("spear", 3), r1b=("captain", 1)))
    amend(cast, battle, {"result": "victory", "winner": "blue"}, red=half(r1a=12), blue=half(b1a=1))
    changes = {text: (applies, remark) for text, applies, remark in told(cast, battle)}
    assert changes["Reds, Army 1: Spearmen −10"] == (True, "The regiment's numbers allow only −3.")
    assert changes["Blues, Army 1: Spearmen +19"] == (
        False,
        "The regiment has perished or been merged since.",
    )
    assert changes["Reds, Army 1: stands in Brook instead of Dale"][0] is False
    apply(cast, battle)
    army = state_of(cast.campaign).armies["r1"]
    assert (army.at, list(army.regiments)) == ("c", ["r1b"])


def test_an_army_that_was_wrongly_wiped_out_returns(cast):
    battle = win_dale(cast, blue=40)
    assert "b1" not in state_of(cast.campaign).armies
    amend(cast, battle, blue=half(b1a=4))
    apply(cast, battle)
    assert (state_of(cast.campaign).armies["b1"].at, spears(cast, "b1")) == ("e", 36)


def test_a_roll_back_undoes_the_adjustment_and_keeps_it_as_a_draft(cast):
    battle = win_dale(cast, red=12)
    amend(cast, battle, red=half(r1a=2))
    apply(cast, battle)
    roll_back(cast, 2)
    assert spears(cast) == 28
    assert war.battle_at(cast, "d").party("red").report == half(r1a=12)
    apply(cast, battle)
    assert spears(cast) == 38


def test_what_cannot_be_is_refused(cast):
    battle = win_dale(cast)
    with pytest.raises(RuleError, match="from 0 to 40"):
        amend(cast, battle, red=half(r1a=41))
    with pytest.raises(Refusal, match="cannot be given"):
        amend(cast, battle, {"result": "victory", "winner": "green"})
    amend(cast, battle, red=half(r1a=1))
    with pytest.raises(Refusal, match="has changed"):
        amending.apply(cast.master, battle, "an old page", "Why")
    war.move(cast, red={"r1": war.attack("e")})
    with pytest.raises(Refusal, match="being fought"):
        apply(cast, battle)
    assert spears(cast) == 38


def test_a_master_with_a_stake_leaves_it_to_another(cast, client_of):
    battle = win_dale(cast)
    interested = make_seat(cast.campaign, "Interested", "blue", role="master")
    url = cast.campaign.url("history:amend", battle.key)
    assert client_of(interested).get(url).status_code == 403


def test_the_pages_lead_from_the_report_form_to_the_adjustment_once(cast, client_of):
    battle = win_dale(cast, red=12)
    client, campaign = client_of(cast.master), cast.campaign
    url = campaign.url("history:amend_report", battle.key, 0)
    form = fields_of(client.get(url))
    (fallen,) = [name for name, value in form.items() if value == ["12"]]
    assert client.post(url, form | {fallen: "99"}).status_code == 422
    page = client.post(url, form | {fallen: "2"}, follow=True)
    assert "Spearmen +10" in page.text
    sent = {"seen": fields_of(page)["seen"][0], "reason": "A slip"}
    assert client.post(campaign.url("history:amend", battle.key), sent).status_code == 302
    assert client.post(campaign.url("history:amend", battle.key), sent).status_code == 422
    assert spears(cast) == 38


def test_the_grid_is_amended_too(db, client_of):
    cast = field.start(seat_cast(field.new_campaign()))
    right = codec.dump(grid.GridReport(winner="blue", losses={"hunters": grid.Losses(virtual=3)}))

    def play(report):
        battle = field.fight(cast)
        ruling.enter_report(cast.master, battle.party("red"), battle.revision, report, "", "Told")
        field.resolve(cast)
        return amending.amendable(cast.campaign).get()

    play(right)
    expected = state_of(cast.campaign)
    roll_back(cast, 1)
    cast.campaign.turn.sheets.all().delete()
    battle = play(codec.dump(grid.GridReport(winner="red", losses={"riders": grid.Losses(True)})))
    assert state_of(cast.campaign) != expected

    amending.draft_report(cast.master, battle.party("red"), right)
    page = client_of(cast.master).get(cast.campaign.url("history:amend", battle.key))
    assert "Hunters: virtual fighters −3" in page.text
    apply(cast, battle)
    assert state_of(cast.campaign) == expected


def test_a_squads_log_and_the_step_through_note_an_amendment(db, client_of):
    cast = field.start(seat_cast(field.new_campaign()))
    battle = field.fight(cast)
    ruling.give_verdict(cast.master, battle, battle.revision, {"winner": "red"}, "Told")
    field.resolve(cast)
    amending.draft_verdict(cast.master, battle, {"winner": "blue"})
    apply(cast, battle)

    def log(seat, squad):
        return client_of(seat).get(cast.campaign.url("grid:log", field.row(cast, squad).slug)).text

    note, reason = "was amended after this report was written", "A slip of the thumb"
    assert log(cast.player, "hunters").count(note) == 1
    assert reason in log(cast.enemy, "riders")
    assert note not in log(cast.player, "guard")
    watched = log(cast.spectator, "riders")
    assert note in watched
    assert reason not in watched

    replay, client = cast.campaign.url("grid:replay", 1), client_of(cast.player)
    first = client.get(replay)
    assert note not in first.text
    assert note in client.get(replay, {"step": first.context["page"].paginator.count}).text
