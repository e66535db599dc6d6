from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.battles import attachments
from campaign.battles.actions import attaching, ruling
from campaign.battles.models import Attachment
from campaign.history.actions import rewinding
from campaign.people.actions import erasing
from campaign.people.export import export_of
from tests.battles.test_records import settled
from tests.invasions.play import picture
from tests.support.cast import make_seat, make_user, tick
from tests.support.war import army, attack, battle_at, fight, move, place


def post(client, battle, file, **data):
    return client.post(battle.campaign.url("battles:attach", battle.key), {"file": file} | data)


def test_a_photograph_goes_to_the_battles_sides_and_its_masters(cast, client_of):
    battle, client = fight(cast), client_of(cast.player)
    assert "in the gazette" in client.get(battle.get_absolute_url()).text
    post(client, battle, picture("table.png", (3200, 40)))
    url = cast.campaign.url("battles:attachment", Attachment.objects.get().key)
    assert url in client_of(cast.master).get(battle.ruling_url).text
    sent = client_of(cast.enemy).get(url).getvalue()
    assert Image.open(BytesIO(sent)).size == (1600, 20)
    for outsider in (cast.spectator, make_seat(cast.campaign, "Green", "green")):
        assert client_of(outsider).get(url).status_code == 404


def test_a_battle_at_the_table_takes_no_replay(cast, client_of):
    response = post(client_of(cast.player), fight(cast), SimpleUploadedFile("game.zip", b"PK"))
    assert "not a PNG" in response.text
    assert not Attachment.objects.exists()


def test_only_what_its_sender_shares_is_offered_to_other_pages(cast, client_of):
    battle, client = fight(cast), client_of(cast.player)
    post(client, battle, picture("private.png"))
    post(client, battle, picture("shared.png"), is_shared="on")
    found = attachments.photographs_of(cast.campaign, [battle])
    assert [photograph.name for photograph in found[battle.pk]] == ["shared.png"]


def test_a_photograph_is_added_and_taken_back_after_the_battle(cast):
    photograph = attaching.attach(cast.player, settled(cast), picture())
    attaching.detach(cast.player, photograph)
    assert not Attachment.objects.exists()


def test_a_photograph_stays_its_senders_when_the_seat_changes_hands(cast):
    attaching.attach(cast.player, fight(cast), picture())
    sender, heir = cast.player.user, make_user("Heir")
    cast.campaign.seats.filter(pk=cast.player.pk).update(user=heir)
    assert export_of(heir)["attachments"] == []
    assert export_of(sender)["attachments"] == [{"name": "shot.png", "battle": "Dale"}]
    erasing.delete_account(sender)
    assert not Attachment.objects.exists()


def test_photographs_follow_a_battle_that_is_carried_over(cast):
    battle = fight(cast)
    attaching.attach(cast.player, battle, picture())
    ruling.carry_over(cast.master, battle, "Snow")
    tick(cast.campaign)
    move(cast)
    assert Attachment.objects.get().party.battle == battle_at(cast, "d") != battle


def test_photographs_follow_a_reopened_battle_only_between_the_same_sides(cast):
    def roll_back():
        cast.campaign.refresh_from_db()
        rewinding.roll_back(cast.master, rewinding.stage_key(cast.campaign), 1, "Again")

    attaching.attach(cast.player, fight(cast), picture())
    roll_back()
    again = fight(cast)
    assert Attachment.objects.get().party == again.party("red")
    roll_back()
    place(cast, r1=army("red", "b", r1a=("spear", 40)), g1=army("green", "d", g1a=("spear", 40)))
    move(cast, red={"r1": attack("d")})
    assert Attachment.objects.get().party.battle == again != battle_at(cast, "d")
