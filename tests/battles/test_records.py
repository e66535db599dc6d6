"""A finished battle keeps its result, its rule and its people, whatever changes later."""

import pytest
from django.apps import apps

from campaign.battles.actions import playing, ruling
from campaign.battles.format1 import record_battles
from campaign.battles.models import Appearance, Battle, Party
from campaign.battles.news import line_up
from campaign.core.editing import edited
from campaign.core.locking import locked
from campaign.core.models import PUBLIC
from campaign.history.actions import amending, rewinding
from campaign.invasions.actions import ruling as invasion_ruling
from campaign.people.actions import erasing, inviting, members
from campaign.people.export import export_of
from campaign.rules import codec, grid
from campaign.turns.reports import sections_of
from tests.battles.test_reports import DRAW, reported
from tests.grid import field
from tests.history import play
from tests.history.play import apply, half, roll_back, win_dale
from tests.invasions.play import make_duel
from tests.support.cast import make_seat, make_user, seat_cast, tick
from tests.support.forms import fields_of
from tests.support.war import SCENARIO, army, battle_at, confirm, fight, make_war

BLUE_WINS = {"result": "victory", "winner": "blue"}
ALL_DRAWN = [{"draw": 900, "victory": 950}]


def settled(cast):
    battle = reported(cast)
    confirm(battle, cast.player, cast.enemy)
    return battle


def closed(cast):
    settled(cast)
    tick(cast.campaign)
    return battle_at(cast, "d")


def set_table(cast, table):
    with locked(cast.campaign.pk) as campaign:
        campaign.rules |= {"table": table}
        campaign.save()
        edited(campaign)


def record_of(battle):
    battle = Battle.objects.with_parties().get(pk=battle.pk)
    return battle.result, {party.key: party.outcome for party in battle.parties.all()}


def replace_player(cast):
    newcomer = make_seat(cast.campaign, "Newcomer", role="spectator")
    members.replace(cast.master, cast.player, newcomer)
    return newcomer.user


def reverse_result(cast, battle):
    amending.draft_verdict(cast.master, battle, BLUE_WINS)
    apply(cast, battle)


@pytest.fixture
def read(cast, client_of):
    """The text of a page, by its address or its route."""

    def read(address, *args, seat=cast.enemy):
        address = address if "/" in address else cast.campaign.url(address, *args)
        page = client_of(seat).get(address)
        assert page.status_code == 200
        return page.text

    return read


def test_winners_can_be_counted_by_person(cast):
    assert record_of(closed(cast)) == ("victory", {"red": "won", "blue": "lost"})
    won = Appearance.objects.filter(
        party__battle__in=Battle.objects.counted(), party__outcome="won"
    )
    assert [each.user for each in won] == [cast.player.user]


def test_a_new_table_leaves_closed_turns_and_their_amendments_to_the_old_one(cast, read):
    battle = closed(cast)
    set_table(cast, ALL_DRAWN)
    for page in (battle.get_absolute_url(), "battles:list", "history:chronicle", "history:replay"):
        assert "Victory for Reds" in read(page)
    assert "301–500" in read(battle.get_absolute_url())

    amending.draft_report(cast.master, battle.party("blue"), half(b1a=30))
    apply(cast, battle)
    assert record_of(battle)[0] == "rout"


@pytest.mark.parametrize(
    ("table", "status", "record"),
    [
        (ALL_DRAWN, "settled", ("draw", {"red": "drew", "blue": "drew"})),
        ([{}], "referred", ("", {"red": "", "blue": ""})),
    ],
)
def test_before_the_aftermath_the_record_follows_the_table(cast, table, status, record):
    battle = settled(cast)
    set_table(cast, table)
    assert (battle_at(cast, "d").status, record_of(battle)) == (status, record)
    assert "has changed the result" in str(cast.enemy.notifications.first().message)


def test_a_battle_stays_with_the_person_when_his_seat_changes_hands(cast, read):
    battle, user = closed(cast), cast.player.user
    invitation = inviting.invite_replacement(cast.master, cast.player)
    assert "Reds (Player)" in read("battles:list")
    newcomer = make_user("Newcomer")
    inviting.accept(newcomer, invitation)
    for page in (battle.get_absolute_url(), "battles:list", "history:chronicle"):
        assert "Newcomer" not in read(page)
    assert export_of(newcomer)["battles"] == []
    assert [each["story"] for each in export_of(user)["battles"]] == ["We held the ford"]

    erasing.delete_account(user)
    assert line_up(battle_at(cast, "d")) == "Reds (A former member) – Blues (Enemy)"


def test_whoever_only_confirms_his_predecessors_report_has_not_played(cast):
    battle, user = reported(cast), cast.player.user
    newcomer = replace_player(cast)
    confirm(battle, newcomer.seats.active().get(), cast.enemy)
    assert line_up(battle_at(cast, "d")) == "Reds (Player) – Blues (Enemy)"
    assert export_of(newcomer)["battles"] == []
    assert export_of(user)["battles"][0]["story"] == "We held the ford"


def test_a_master_can_say_that_someone_else_played(cast):
    battle = reported(cast)
    ruling.reassign(cast.master, battle.party("red"), [cast.teammate], "He played it")
    confirm(battle, cast.teammate, cast.enemy)
    assert line_up(battle_at(cast, "d")) == "Reds (Teammate) – Blues (Enemy)"


def test_an_export_keeps_the_record_and_the_names(cast):
    closed(cast)
    user = cast.player.user
    replace_player(cast)
    loaded = play.load(play.exported(cast.master), make_user("Loader")).campaign
    battle = loaded.battles.with_parties().get()
    assert line_up(battle) == "Reds (Player) – Blues (Enemy)"
    assert record_of(battle) == ("victory", {"red": "won", "blue": "lost"})

    loaded.seats.create(user=user, role="spectator")
    erasing.delete_account(user)
    assert line_up(loaded.battles.get()) == "Reds (A former member) – Blues (Enemy)"


def test_an_amendment_is_noted_wherever_the_old_result_is_told(cast, read):
    battle = closed(cast)
    reverse_result(cast, battle)
    note = "now stands so: Victory for Blues. The masters&#x27; reason: A slip of the thumb"
    assert note in read("turns:report", 1)
    assert note in read("history:replay")
    bystander = make_seat(cast.campaign, "Bystander", "green")
    assert "A slip of the thumb" not in read("turns:report", 1, seat=bystander)
    assert "Dale was amended" not in str(sections_of(battle.turn, PUBLIC))
    for page in (battle.get_absolute_url(), "history:chronicle"):
        assert "Amended" in read(page)
        assert "What Reds wrote before the result was changed" in read(page)
    assert record_of(battle) == ("victory", {"red": "lost", "blue": "won"})


def test_a_roll_back_names_the_amendments_that_it_undoes(cast, client_of, read):
    battle = closed(cast)
    page, master = cast.campaign.url("history:roll_back"), client_of(cast.master)
    stale = fields_of(master.get(page))
    reverse_result(cast, battle)

    refused = master.post(page, stale | {"number": 2, "reason": "A wrong order"})
    assert refused.status_code == 422
    assert "Dale (Turn 1): undone by going back to turn 2 or earlier." in refused.text
    rewinding.roll_back(cast.master, fields_of(refused)["seen"][0], 2, "A wrong order")

    assert "Undid the amendment of the battle at Dale" in str(list(cast.campaign.log.all()))
    assert "the amendment is undone" in str(cast.enemy.notifications.first().message)
    assert record_of(battle) == ("victory", {"red": "won", "blue": "lost"})
    assert "Amended" not in read(battle.get_absolute_url())
    assert "before the result was changed" not in read(battle.get_absolute_url())


def test_a_ruling_closes_the_dispute_and_its_reason_is_in_the_report(cast, read):
    battle = reported(cast)
    playing.dispute(cast.enemy, battle, battle.revision, "Six of his fell")
    ruling.give_verdict(cast.master, battle, battle.revision, DRAW, "I counted them")
    tick(cast.campaign)
    page = read(battle.get_absolute_url())
    assert "Disputes" not in page
    assert "What Reds wrote before the result was changed" in page
    for page in (read("turns:report", 1), read("history:chronicle")):
        assert "reason: I counted them" in page


def test_a_rolled_back_battle_tells_no_result(cast, read):
    battle = closed(cast)
    roll_back(cast, 1)
    page = read(battle.get_absolute_url())
    assert "Rolled back" in page
    assert not any(text in page for text in ("Settled", "Victory for"))
    assert not Battle.objects.counted().exists()


def test_an_invasion_keeps_records_and_an_undone_battle_tells_no_result(db, client_of):
    duel = make_duel()
    duel.fight("invader")
    result = duel.invasion.results.get()
    assert record_of(result.battle) == ("victory", {"red": "won", "blue": "lost"})
    invasion_ruling.undo(duel.cast.master, duel.invasion, result.key, "The wrong button")
    page = client_of(duel.cast.enemy).get(result.battle.get_absolute_url()).text
    assert "Undone" in page
    assert 'id="result"' not in page


def amend_a_dice_battle_and_roll_it_back():
    armies = SCENARIO["armies"] | {"b1": army("neutral", "d", b1a=("spear", 40))}
    owners = SCENARIO["provinces"] | {"d": {"name": "Dale", "borders": ["e", "f"]}}
    cast = make_war({"armies": armies, "provinces": owners}, neutrals="site")
    battle = fight(cast)
    playing.offer_dice(cast.player, battle)
    tick(cast.campaign)
    amending.draft_report(cast.master, battle.party("neutral"), half(b1a=39))
    apply(cast, battle)
    roll_back(cast, 1)
    return cast, battle


def test_an_amended_dice_battle_that_was_rolled_back_passes_the_dice_check(db, client_of):
    cast, battle = amend_a_dice_battle_and_roll_it_back()
    play.end(cast)
    page = client_of(cast.player).get(cast.campaign.url("history:rolls", battle.turn.key))
    assert page.status_code == 200
    assert "not what the seed gives" not in page.text


class TestFormat1:
    """Battles with their records taken away, as format 1 stored them, get the same ones back."""

    def records(self):
        return [
            list(Battle.objects.values("result", "judgement", "is_amended")),
            list(Party.objects.values("outcome", "story_outcome")),
            sorted(Appearance.objects.values_list("party", "seat", "user")),
        ]

    def assert_recovered(self, campaign):
        stored = self.records()
        Battle.objects.update(result="", judgement=None, is_amended=False)
        Party.objects.update(outcome="", story_outcome="")
        Appearance.objects.all().delete()
        campaign.refresh_from_db()
        record_battles(apps, campaign)
        assert self.records() == stored

    def test_after_a_new_table_and_a_new_player(self, cast):
        closed(cast)
        set_table(cast, ALL_DRAWN)
        replace_player(cast)
        self.assert_recovered(cast.campaign)

    def test_before_the_aftermath(self, cast):
        settled(cast)
        self.assert_recovered(cast.campaign)

    def test_before_the_aftermath_by_a_table_of_the_masters(self, cast):
        set_table(cast, [{"up_to": 10}, *ALL_DRAWN])
        settled(cast)
        self.assert_recovered(cast.campaign)

    @pytest.mark.parametrize(
        "red",
        [
            {"crossed": False},
            {"regiments": {"r1a": {"end": "left", "left": 3}}},
            {"regiments": {"r1a": {"end": "left", "left": 4, "fallen": 1}}},
            {"regiments": {"r1a": {"end": "left", "left": 5, "panic": True}}},
        ],
        ids=["never crossed", "left early", "withdrew", "panicked"],
    )
    def test_of_an_amended_report(self, cast, red):
        battle = closed(cast)
        amending.draft_report(cast.master, battle.party("red"), half() | red)
        apply(cast, battle)
        self.assert_recovered(cast.campaign)

    @pytest.mark.parametrize(
        ("winner", "result"), [("red", "victory"), ("blue", "rout"), (None, "draw")]
    )
    def test_of_a_grid(self, db, winner, result):
        cast = field.start(seat_cast(field.new_campaign()))
        battle = field.fight(cast)
        filed = codec.dump(grid.GridReport(winner, {"hunters": grid.Losses(virtual=1)}))
        playing.report(cast.player, battle, filed, "", battle.revision)
        confirm(battle, cast.enemy)
        field.resolve(cast)
        assert record_of(battle)[0] == result
        self.assert_recovered(cast.campaign)

    def test_after_an_amendment(self, cast):
        reverse_result(cast, win_dale(cast))
        self.assert_recovered(cast.campaign)

    def test_after_an_amendment_that_was_rolled_back(self, db):
        self.assert_recovered(amend_a_dice_battle_and_roll_it_back()[0].campaign)

    def test_of_an_invasion(self, db):
        duel = make_duel()
        duel.fight("time", "invader", "time", "defender")
        self.assert_recovered(duel.campaign)
