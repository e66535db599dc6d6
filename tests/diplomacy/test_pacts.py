"""Offers, denunciations, rulings and gifts, as the site plays them."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.core.knowledge import view_of
from campaign.core.models import Campaign, Step
from campaign.core.refusals import Refusal
from campaign.core.rulesets import ruleset_of
from campaign.diplomacy.actions import binding, offering, relaying, writing
from campaign.diplomacy.models import Deed, Letter, Offer
from campaign.history import archive
from campaign.history.actions.previewing import rehearsal
from campaign.invasions import league
from campaign.invasions.actions import opening
from campaign.notifications.models import Notification
from campaign.provinces.orders import actions as orders
from campaign.rules.errors import RuleError
from campaign.turns.actions import mastering
from campaign.turns.actions.records import replay
from tests.history.play import exported, pass_turns, roll_back, state_of, step
from tests.invasions.play import make_league
from tests.support import war
from tests.support.cast import make_seat, tick

HTMX = {"HX-Request": "true"}


def make_allied():
    return war.make_war({"pacts": [{"sides": ["red", "blue"], "kind": "alliance"}]})


@pytest.fixture
def allied(built_once):
    return built_once(make_allied)


@pytest.fixture
def a_league(built_once):
    return built_once(make_league)


def side(cast, key):
    return cast.campaign.sides.get(key=key)


def send(cast, kind="truce", turns=None, seat=None, to="blue"):
    letter = offering.offer(seat or cast.player, side(cast, to), kind, turns)
    relaying.pass_on(cast.master, [letter.key])
    return letter


def accept(cast, letter, seat=None):
    turn = cast.campaign.turn
    offering.answer(seat or cast.enemy, letter.key, accepts=True, turn_key=turn.key if turn else "")


def status(cast, letter):
    cast.campaign.refresh_from_db()
    found = Offer.objects.get(letter=letter)
    is_open = found in Offer.objects.open_in(cast.campaign)
    assert is_open == (found.status_in(cast.campaign) == "open")
    return found.status_in(cast.campaign)


def pacts(cast):
    return list(cast.campaign.pacts.values_list("first__key", "second__key", "kind", "until"))


def report(cast, number, audience):
    turn = cast.campaign.turns.standing().get(number=number)
    return " ".join(line.text for line in war.lines_of(turn, audience))


def page(client_of, seat, route, *args, query=""):
    response = client_of(seat).get(seat.campaign.url(route, *args) + query, follow=True)
    assert response.status_code == 200
    return response.text


def test_an_offer_waits_with_the_masters_and_binds_from_the_turn_after_its_answer(cast, client_of):
    sent = {"to": "blue", "kind": "truce", "turns": 2, "body": "<b>Peace</b>"}
    client_of(cast.player).post(cast.campaign.url("diplomacy:offer"), sent)
    letter = Letter.objects.get()
    assert letter.thread.subject == "An offer: Truce for 2 turns"
    assert "Truce for" not in page(client_of, cast.enemy, "diplomacy:pacts")
    with pytest.raises(Refusal, match="no longer open"):
        accept(cast, letter)

    relaying.pass_on(cast.master, [letter.key])
    assert "An offer from Reds: Truce for 2 turns" in page(client_of, cast.enemy, "turns:home")
    shown = page(client_of, cast.enemy, "diplomacy:thread", letter.thread.key)
    assert "from turn 2 through turn 3" in shown and "&lt;b&gt;Peace" in shown
    with pytest.raises(Refusal, match="no longer open"):
        accept(cast, letter, cast.teammate)
    accept(cast, letter)
    assert (pacts(cast), status(cast, letter)) == ([], "accepted")
    assert "Signed: Truce for 2 turns." in page(client_of, cast.player, "diplomacy:pacts")

    pass_turns(cast)
    assert pacts(cast) == [("blue", "red", "truce", 3)]
    assert "A truce now binds Reds and Blues. Its last turn is 3." in report(cast, 1, "red")
    assert "truce" not in report(cast, 1, "green")
    assert "A truce keeps your armies" in page(client_of, cast.player, "provinces:army", "r1")
    pass_turns(cast, 2)
    assert pacts(cast) == [] and "is over" in report(cast, 3, "blue")
    assert all(replay(each) == each.after for each in Step.objects.exclude(kind="open"))


def test_an_offer_is_declined_withdrawn_returned_or_lapses(cast):
    declined = send(cast)
    with pytest.raises(Refusal, match="open to them already"):
        send(cast, "alliance", seat=cast.teammate)
    offering.answer(cast.enemy, declined.key, accepts=False)
    withdrawn = send(cast)
    with pytest.raises(Refusal, match="no longer open"):
        offering.withdraw(cast.enemy, withdrawn.key)
    offering.withdraw(cast.teammate, withdrawn.key)
    returned = offering.offer(cast.player, cast.enemy.side, "truce")
    relaying.send_back(cast.master, [returned.key], "No")
    left = send(cast)
    pass_turns(cast)
    assert status(cast, left) == "open"
    pass_turns(cast)
    letters = declined, withdrawn, returned, left
    assert [status(cast, each) for each in letters] == ["declined", "withdrawn", "lapsed", "lapsed"]
    for letter in letters:
        with pytest.raises(Refusal, match="no longer open"):
            accept(cast, letter)
    assert not Deed.objects.exists()


def test_an_offer_withdrawn_from_the_masters_never_reaches_the_other_side(cast, client_of):
    letter = offering.offer(cast.player, cast.enemy.side, "truce")
    offering.withdraw(cast.teammate, letter.key)
    assert "An offer" not in page(client_of, cast.master, "turns:desk")
    assert relaying.pass_on(cast.master, [letter.key]) == 0
    assert "An offer" not in page(client_of, cast.enemy, "diplomacy:threads")
    assert not Notification.objects.filter(seat=cast.enemy, cause__startswith="letter:").exists()
    assert "Never delivered" in page(client_of, cast.player, "diplomacy:thread", letter.thread.key)
    assert status(cast, letter) == "withdrawn"


def test_a_returned_offer_is_rewritten_with_its_terms(cast, client_of):
    letter = offering.offer(cast.player, cast.enemy.side, "alliance", 4, "Or else")
    relaying.send_back(cast.master, [letter.key], "Be polite")
    thread = client_of(cast.player).get(cast.campaign.url("diplomacy:thread", letter.thread.key))
    again = f"{cast.campaign.url('diplomacy:offer')}?again={letter.key}"
    assert again in thread.text and not thread.context["form"].initial
    form = client_of(cast.teammate).get(again).context["form"]
    assert form.initial == {"to": "blue", "kind": "alliance", "turns": 4, "body": "Or else"}
    assert "Or else" not in client_of(cast.enemy).get(again).text


def test_an_offer_says_which_pact_it_replaces(allied, client_of):
    send(allied, to="green")
    assert "It replaces" not in page(client_of, allied.player, "diplomacy:pacts")
    assert "It replaces any pact" in page(client_of, allied.player, "diplomacy:offer")
    send(allied, turns=1)
    shown = page(client_of, allied.enemy, "diplomacy:pacts")
    assert "It replaces the pact in force: Alliance, with no end." in shown


def test_an_alliance_says_that_it_can_end_the_war(db, client_of):
    cast = war.make_war({"rules": {"shared_victory": True}})
    send(cast, "alliance")
    assert "they share the win" in page(client_of, cast.enemy, "diplomacy:pacts")


@pytest.mark.parametrize("publicity", Campaign.Publicity.values)
def test_an_offer_promises_secrecy_only_if_the_gazette_keeps_it(cast, client_of, publicity):
    Campaign.objects.filter(pk=cast.campaign.pk).update(publicity=publicity)
    letter = send(cast)
    is_promised = "Only the two sides" in page(client_of, cast.enemy, "diplomacy:pacts")
    accept(cast, letter)
    pass_turns(cast)
    third = make_seat(cast.campaign, "Green", "green")
    is_kept = "A truce now binds" not in page(client_of, third, "gazette:issue", 1)
    assert is_promised == is_kept == (publicity != "all")


def test_a_denunciation_promises_no_end_that_a_signing_overrides(allied, client_of):
    client, url = client_of(allied.player), allied.campaign.url("diplomacy:denounce") + "?side=blue"
    letter = send(allied)
    before = client.get(url)
    assert "through turn 2" in before.text and "Your offer to them is still open" in before.text
    accept(allied, letter)
    client.post(url, {"seen": before.context["form"].initial["seen"]})
    assert not Deed.objects.filter(act="denounce").exists()
    after = client.get(url).text
    assert "it changes nothing" in after and "Signed: Truce." in after
    assert "through turn 2" not in after


def test_two_sides_sign_once_a_turn(cast):
    ours, theirs = send(cast), send(cast, "alliance", seat=cast.enemy, to="red")
    accept(cast, ours)
    with pytest.raises(Refusal, match="settled already"):
        accept(cast, theirs, cast.player)
    pass_turns(cast)
    accept(cast, theirs, cast.player)
    pass_turns(cast)
    assert pacts(cast) == [("blue", "red", "alliance", None)]


def test_a_denunciation_is_secret_until_the_next_turn_and_can_be_taken_back(allied, client_of):
    red, blue = allied.player.side, allied.enemy.side
    before = Notification.objects.count(), allied.campaign.revision
    binding.denounce(allied.player, blue)
    with pytest.raises(Refusal, match="already"):
        binding.denounce(allied.teammate, blue)
    with pytest.raises(Refusal, match="no secret denunciation"):
        binding.relent(allied.enemy, red)
    allied.campaign.refresh_from_db()
    assert (Notification.objects.count(), allied.campaign.revision) == before
    assert "Denounced by Reds, in secret" in page(
        client_of, allied.master, "diplomacy:masters_pacts"
    )
    binding.relent(allied.teammate, blue)
    pass_turns(allied)
    assert pacts(allied) == [("blue", "red", "alliance", None)]

    binding.denounce(allied.player, blue)
    pass_turns(allied)
    assert pacts(allied) == [("blue", "red", "alliance", 3)]
    assert "Reds denounced the alliance with Blues." in report(allied, 2, "blue")
    assert "Denounced by Reds" in page(client_of, allied.enemy, "diplomacy:pacts")


def test_a_master_who_plays_is_not_shown_others_denunciations_or_gifts(allied, client_of):
    master = make_seat(allied.campaign, "Referee", "blue", "master")
    binding.denounce(allied.player, allied.enemy.side)
    orders.give(allied.player, allied.campaign.turn.key, to="green", coins=37)
    for seat, is_shown in ((allied.master, True), (master, False)):
        shown = page(client_of, seat, "diplomacy:masters_pacts")
        assert ["in secret" in shown, "37 coins" in shown] == [is_shown] * 2
        listed = client_of(seat).get(reverse("admin:diplomacy_deed_changelist"))
        assert listed.context["cl"].result_count == is_shown


def test_admin_lists_pacts_offers_and_sheets_with_gifts(allied, client_of):
    send(allied, to="green")
    orders.give(allied.player, allied.campaign.turn.key, to="green", coins=37)
    orders.give_order(allied.enemy, allied.campaign.turn.key, "b1", war.attack("c"))
    client = client_of(allied.master)
    for model, query in (
        ("diplomacy_pact", ""),
        ("diplomacy_offer", ""),
        ("orders_sheet", "?gifts=any"),
    ):
        [row] = client.get(reverse(f"admin:{model}_changelist") + query).context["cl"].result_list
        shown = client.get(reverse(f"admin:{model}_change", args=[row.pk]))
        assert "Reds" in shown.text
    assert "Send 37 coins → Greens" in shown.text


def test_a_masters_ruling_overrides_a_signing_until_he_takes_it_back(cast):
    red, blue = cast.player.side, cast.enemy.side
    accept(cast, send(cast))
    with pytest.raises(Refusal, match="reason"):
        binding.annul(cast.master, red, blue, " ")
    with pytest.raises(Refusal, match="Only a master"):
        binding.annul(cast.player, red, blue, "Mine")
    binding.annul(cast.master, blue, red, "Against the club's rules")
    binding.retract(cast.master, red, blue, "Misread")
    pass_turns(cast)
    assert pacts(cast) == [("blue", "red", "truce", None)]

    accept(cast, send(cast, turns=5))
    binding.decree(cast.master, red, blue, kind="alliance", is_fixed=True, reason="A team")
    pass_turns(cast)
    assert pacts(cast) == [("blue", "red", "alliance", None)]
    for act in (lambda: binding.denounce(cast.player, blue), lambda: send(cast)):
        with pytest.raises(Refusal, match="fixed this pact"):
            act()
    binding.annul(cast.master, red, blue, "The team has split")
    pass_turns(cast)
    assert pacts(cast) == []
    reasons = set(cast.campaign.log.values_list("reason", flat=True))
    assert {"Against the club's rules", "Misread", "A team", "The team has split"} <= reasons


def test_teams_set_in_the_wizard_are_allies_from_the_first_turn(db, client_of):
    cast = war.make_war(start=False)
    client, url = client_of(cast.master), cast.campaign.url("setup:teams")

    def save(*keys):
        seen = client.get(url).context["form"].initial["seen"]
        return client.post(url, {"seen": seen, **{f"team-{key}": 1 for key in keys}})

    assert "nobody to fight" in save("red", "blue", "green").text
    save("red", "green")
    save("red", "blue")
    mastering.start(cast.master)
    tick(cast.campaign)
    assert view_of(cast.campaign.turn, "red")["owners"]["e"] == "blue"
    pass_turns(cast)
    roll_back(cast, 1)
    assert [(p.sides, p.fixed) for p in state_of(cast.campaign).pacts] == [(("blue", "red"), True)]


def test_allies_write_to_each_other_at_once_and_only_while_allied(allied, client_of):
    first = writing.write_to_allies(allied.player, "At dawn", allied.enemy.side)
    second = writing.write_to_allies(allied.enemy, "Agreed", allied.player.side)
    assert (first.thread, first.status) == (second.thread, "delivered")
    assert "At dawn" in page(client_of, allied.enemy, "diplomacy:allies", query="?side=red")
    assert "At dawn" in page(client_of, allied.master, "diplomacy:masters_thread", first.thread.key)
    with pytest.raises(Refusal, match="Only allies"):
        writing.write_to_allies(allied.player, "Psst", side(allied, "green"))
    assert allied.campaign.threads.count() == 1

    binding.annul(allied.master, allied.player.side, allied.enemy.side, "Enough")
    pass_turns(allied)
    url = allied.campaign.url("diplomacy:thread", first.thread.key)
    refused = client_of(allied.enemy).post(url, {"body": "Still friends?"})
    assert refused.status_code == 422 and "Still friends?" in refused.text


def test_a_whole_team_shares_one_thread(db):
    cast = war.make_war({"sides": war.SCENARIO["sides"] | {"white": {}}}, start=False)
    binding.set_teams(cast.master, [[side(cast, key) for key in ("red", "blue", "green")]])
    thread = writing.write_to_allies(cast.player, "All of us", cast.enemy.side).thread
    assert writing.write_to_allies(cast.enemy, "Yes", side(cast, "green")).thread == thread
    assert thread.sides.count() == 3


def test_gifts_are_lines_of_the_sheet(allied, client_of):
    client, turn = client_of(allied.player), allied.campaign.turn.key

    def give(**gift):
        return client.post(
            allied.campaign.url("provinces:give"), gift | {"turn": turn}, headers=HTMX
        )

    orders.recruit(allied.player, turn, at="a", unit="spear", figures=8)
    assert "would no longer be possible" in give(to="green", coins=30).text
    assert "the treasury has only 100" in give(to="green", coins=101).text
    assert "only under a truce or an alliance" in give(to="green", province="a").text
    for wrong in ({"to": "red", "coins": 1}, {"to": "?", "coins": 1}, {"to": "blue", "coins": -1}):
        assert give(**wrong).status_code == 409
    assert "Send 20 coins → Greens" in give(to="green", coins=20).text
    assert "Cede Ashford → Blues" in give(to="blue", province="a").text

    pass_turns(allied)
    state = state_of(allied.campaign)
    assert {key: each.treasury for key, each in state.sides.items()} == {
        "red": 0,
        "blue": 20,
        "green": 20,
    }
    assert "Reds ceded Ashford to Blues." in report(allied, 1, "blue")
    assert "Greens received 20 coins from Reds." in report(allied, 1, "green")
    assert "Send 20 coins → Greens" in page(client_of, allied.master, "history:replay")


def test_with_pacts_off_the_pages_do_not_speak_of_them(db, client_of):
    cast = war.make_war({"rules": {"pacts": False}})
    for route, words in (
        ("turns:home", "Make a gift"),
        ("diplomacy:threads", "/pacts/"),
        ("setup:rules", "P45"),
    ):
        assert words not in page(client_of, cast.player, route)
    with pytest.raises(Refusal, match="turned off"):
        send(cast)
    with pytest.raises(RuleError, match="turned off"):
        orders.give(cast.player, cast.campaign.turn.key, to="blue", coins=1)


def test_a_roll_back_keeps_its_turns_signing_and_undoes_later_ones(cast):
    kept = send(cast)
    accept(cast, kept)
    pass_turns(cast)
    later, unanswered = send(cast, "alliance"), send(cast, to="green")
    accept(cast, later)
    pass_turns(cast)
    binding.denounce(cast.enemy, cast.player.side)

    roll_back(cast, 1)
    assert pacts(cast) == []
    assert [status(cast, each) for each in (kept, later, unanswered)] == [
        "accepted",
        "undone",
        "undone",
    ]
    pass_turns(cast, 3)
    assert pacts(cast) == [("blue", "red", "truce", None)]


def test_a_preview_shows_the_coming_pact_and_stores_nothing(cast):
    accept(cast, send(cast))
    war.fight(cast)
    with rehearsal(cast.master):
        assert pacts(cast) == [("blue", "red", "truce", None)]
    assert pacts(cast) == []


def test_a_loaded_campaign_goes_on_with_its_pacts_offers_and_gifts(allied):
    send(allied, to="green")
    binding.denounce(allied.enemy, allied.player.side)
    orders.give(allied.player, allied.campaign.turn.key, to="blue", province="a")
    master = archive.load(BytesIO(exported(allied.master)), allied.stranger)
    mastering.resume(master, "Go on")
    for seat in (master, allied.master):
        step(seat)
    loaded = state_of(master.campaign)
    assert loaded == state_of(allied.campaign)
    assert (loaded.pacts[0].until, loaded.owners["a"]) == (2, "blue")
    assert Offer.objects.open_in(master.campaign).get().to.key == "green"


def test_a_side_that_the_site_plays_answers_and_keeps_its_word(cast):
    cast.campaign.sides.filter(key="green").update(is_automated=True)
    war.place(
        cast,
        g1=war.army("green", "f", g1a=("spear", 30)),
        n1=war.army("neutral", "c", n=("spear", 90)),
    )
    waiting = offering.offer(cast.enemy, side(cast, "green"), "truce")
    tick(cast.campaign)
    assert status(cast, waiting) == "open"
    relaying.pass_on(cast.master, [waiting.key])
    last_foe = send(cast, to="green")
    tick(cast.campaign)
    assert [status(cast, each) for each in (waiting, last_foe)] == ["accepted", "declined"]
    assert waiting.thread.letters.latest("pk").author_name == "An envoy"
    step(cast.master)
    assert cast.campaign.provinces.get(key="d").owner.key == "blue"


def test_in_a_league_a_pact_bars_invasions_at_once_until_it_is_denounced(a_league, client_of):
    cast, red, blue = a_league, a_league.player.side, a_league.enemy.side
    letter = send(cast, turns=3)
    assert "It binds at once." in page(client_of, cast.enemy, "diplomacy:pacts")
    accept(cast, letter)
    assert pacts(cast) == [("blue", "red", "truce", None)]
    assert not league.targets(cast.campaign, red).exists()
    for act in (
        lambda: opening.declare(cast.player, "d"),
        lambda: opening.open_on_the_map(cast.master, blue, "b", "Why not"),
        lambda: opening.open_invasion(cast.master, red, blue, "Elsewhere"),
    ):
        with pytest.raises(Refusal, match="bars invasions"):
            act()
    binding.denounce(cast.player, blue)
    assert Notification.objects.filter(seat=cast.enemy, cause__startswith="pact:").exists()
    assert opening.declare(cast.player, "d").defender == blue


def test_in_a_league_an_offer_lapses_in_two_weeks(a_league):
    letter = send(a_league)
    Letter.objects.update(written_at=timezone.now() - timedelta(days=14, minutes=1))
    assert status(a_league, letter) == "lapsed"


@pytest.mark.parametrize("name", ["war-orders", "invasion"])
def test_a_campaign_from_before_pacts_keeps_its_rules(cast, name, request, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    with (request.path.parents[1] / "released" / "format1" / f"{name}.voevoda").open("rb") as file:
        old = Campaign.objects.get(pk=archive.load(file, cast.stranger).campaign_id)
    offered = [ruleset_of(each).pact_rules(each).are_offered for each in (old, cast.campaign)]
    assert offered == [False, True]
