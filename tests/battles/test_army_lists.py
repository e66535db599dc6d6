import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.battles import army_lists
from campaign.battles.actions import mustering, ruling
from campaign.battles.models import ArmyList, KeptList
from campaign.core.refusals import Refusal
from campaign.history.actions import rewinding
from campaign.people.actions import erasing
from campaign.people.export import export_of
from campaign.readers.lists.reader import read_list
from campaign.turns.actions import mastering
from tests.history.play import exported, load
from tests.readers.rosters import zipped
from tests.support import war
from tests.support.cast import make_seat, tick
from tests.support.wizard import FormReader

RED = "Red host\nSecret pikes (300 pts)\nBows (160 pts)"
BLUE = "Blue host\nHidden bows (200 pts)\nSlings (200 pts)"


@pytest.fixture
def battle(cast):
    return war.fight(cast)


@pytest.fixture
def post(battle, client_of):
    def send(seat, **data):
        client, url = client_of(seat), battle.campaign.url("battles:send_list", battle.key)
        seen = FormReader(client.get(url).text).values["seen"]
        return client.post(url, {"seen": seen} | data, follow=True)

    return send


def send(seat, battle, text=RED, **options):
    return mustering.send(seat, battle, read_list(text), **options)


def readable(seat, battle):
    battle = seat.campaign.battles.with_parties().get(pk=battle.pk)
    return [
        each.name for brought in army_lists.lists_by_party(seat, battle) for each in brought.lists
    ]


def test_a_file_shows_its_units_and_total(cast, post):
    page = post(cast.player, file=SimpleUploadedFile("fen.rosz", zipped())).text
    assert all(words in page for words in ("Fen &amp; Ford", "Ведьма", "92.5", "287.50 / 450"))
    assert "over the" not in page


def test_only_a_list_over_the_points_at_the_table_is_warned_of(cast, post):
    assert "This is 10 over the 450 points" in post(cast.player, text=RED).text
    assert "over the 400 points" not in post(cast.enemy, text=BLUE).text


def test_teammates_lists_count_together_and_a_leavers_is_replaced(cast, battle, post):
    battle.party("red").players.add(cast.teammate)
    send(cast.teammate, battle, BLUE)
    assert "This is 410 over" in post(cast.player, text=RED).text
    battle.party("red").players.remove(cast.teammate)
    send(cast.player, battle)
    assert readable(cast.player, battle) == ["Red host"]


def test_the_opponent_reads_it_once_both_have_sent_theirs(cast, battle, post, client_of):
    send(cast.player, battle)
    page = client_of(cast.enemy).get(battle.get_absolute_url()).text
    assert "Sent. It is shown once" in page
    assert not any(secret in page for secret in ("Red host", "Secret pikes", "over the 450"))
    assert "Secret pikes" in client_of(cast.master).get(battle.ruling_url).text
    assert readable(cast.teammate, battle) == ["Red host"]
    assert "Secret pikes" in post(cast.enemy, text=BLUE).text
    for outsider in (cast.spectator, make_seat(cast.campaign, "Green", "green")):
        assert readable(outsider, battle) == []


def test_the_opponent_reads_it_once_the_battle_is_over(cast, battle):
    send(cast.player, battle)
    war.report(cast.player, battle, r1a=2)
    war.report(cast.enemy, battle, b1a=25)
    assert readable(cast.enemy, battle) == []
    war.confirm(battle, cast.player, cast.enemy)
    assert readable(cast.enemy, battle) == ["Red host"]
    with pytest.raises(Refusal, match="no more lists"):
        send(cast.player, battle, BLUE)
    mastering.end(cast.master, [], "Enough")
    cast.campaign.refresh_from_db()
    assert readable(cast.spectator, battle) == ["Red host"]


def test_a_sole_master_who_plays_waits_like_anyone(cast, battle, client_of):
    cast.master.side = cast.enemy.side
    cast.master.save()
    sent, client = send(cast.player, battle), client_of(cast.master)
    for url in (battle.ruling_url, reverse("admin:battles_armylist_changelist")):
        assert "Red host" not in client.get(url).text
    assert client.post(cast.campaign.url("battles:withdraw_list", sent.key)).status_code == 404
    send(cast.enemy, battle, BLUE)
    assert (
        "Secret pikes" in client.get(reverse("admin:battles_armylist_change", args=[sent.pk])).text
    )


def test_a_list_that_was_shown_is_replaced_openly_and_not_taken_back(cast, battle, post):
    mustering.withdraw(cast.player, send(cast.player, battle))
    shown = send(cast.player, battle)
    assert "Sent after" not in post(cast.enemy, text=BLUE).text
    with pytest.raises(Refusal, match="has been shown"):
        mustering.withdraw(cast.player, shown)
    assert "Sent after the lists had been shown" in post(cast.enemy, text=RED).text
    mustering.withdraw(cast.master, shown)
    assert ArmyList.objects.get().party.key == "blue"


def test_an_unreadable_text_is_kept_with_a_typed_total(cast, post):
    refused = post(cast.player, text="<3 pikes & a <b>drum")
    assert (refused.status_code, "Type its total" in refused.text) == (422, True)
    page = post(cast.player, text="<3 pikes & a <b>drum", total=500).text
    assert all(s in page for s in ("&lt;b&gt;drum", "typed by the player: 500", "This is 50 over"))


def test_a_typed_total_overrules_a_misread_text_but_no_roster(cast, post):
    post(cast.player, text=RED, total=440)
    assert ArmyList.objects.values_list("total", "units", "text").get() == (440, [], RED)
    page = post(cast.player, file=SimpleUploadedFile("fen.rosz", zipped()), total=5).text
    assert "gives 287.5 points" in page


def test_a_kept_list_is_its_owners_and_a_battle_has_its_own_copy(cast, battle, post, client_of):
    url = reverse("battles:kept_lists")
    post(cast.player, text=RED, keep="on")
    assert "Red host · 460" in client_of(cast.player).post(url, {"text": RED}, follow=True).text
    key = KeptList.objects.get().key
    assert post(cast.enemy, kept=key).status_code == 422
    client_of(cast.enemy).post(url, {"remove": key})
    post(cast.player, kept=key, name="Again")
    client_of(cast.player).post(url, {"remove": key})
    assert (KeptList.objects.count(), readable(cast.player, battle)) == (0, ["Again"])


def test_only_so_many_lists_are_kept(cast, battle, monkeypatch):
    monkeypatch.setattr(army_lists, "LISTS_KEPT", 1)
    send(cast.player, battle, keep=True)
    with pytest.raises(Refusal, match="Remove one"):
        send(cast.player, battle, BLUE, keep=True)
    assert readable(cast.player, battle) == ["Red host"]


def test_a_list_stays_secret_through_a_carrying_over_and_a_roll_back(cast, battle):
    send(cast.player, battle)
    ruling.carry_over(cast.master, battle, "Snow")
    assert readable(cast.enemy, battle) == []
    tick(cast.campaign)
    war.move(cast)
    carried = war.battle_at(cast, "d")
    rewinding.roll_back(cast.master, rewinding.stage_key(cast.campaign), 2, "Again")
    assert readable(cast.enemy, carried) == []
    cast.campaign.refresh_from_db()
    war.move(cast)
    again = war.battle_at(cast, "d")
    assert again != carried
    assert (readable(cast.player, again), readable(cast.enemy, again)) == (["Red host"], [])


def test_a_battles_lists_are_exported_and_loaded(cast, battle):
    send(cast.player, battle, keep=True)
    send(cast.enemy, battle, zipped())
    loaded = load(exported(cast.master), cast.master.user).campaign
    copies = ArmyList.objects.filter(party__battle__campaign=loaded)
    assert [(each.reading, each.is_shown) for each in copies] == [
        (read_list(RED), True),
        (read_list(zipped()), True),
    ]


def test_his_lists_are_in_his_data_and_go_with_his_account(cast, battle):
    send(cast.player, battle, keep=True)
    send(cast.enemy, battle, BLUE)
    data = export_of(cast.player.user)
    assert [(each["battle"], each["text"]) for each in data["army_lists"]] == [("Dale", RED)]
    assert [each["total"] for each in data["kept_lists"]] == [460]
    erasing.delete_account(cast.player.user)
    assert (KeptList.objects.count(), ArmyList.objects.get().name) == (0, "Blue host")


def test_in_a_war_in_points_a_list_may_spend_the_bonuses(points_cast, client_of):
    battle, client = war.fight(points_cast), client_of(points_cast.player)
    send(points_cast.player, battle, "Pikes (2000 pts)\nBows (200 pts)")
    assert "over the" not in client.get(battle.get_absolute_url()).text
    send(points_cast.player, battle, "Pikes (2000 pts)\nBows (201 pts)")
    assert "This is 1 over the 2200 points" in client.get(battle.get_absolute_url()).text
