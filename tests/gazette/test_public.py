"""What the public learns at each of the masters' choices, on pages, in the feed and in pictures."""

from io import BytesIO
from xml.etree import ElementTree

import pytest
from django.test import Client
from PIL import Image

from accounts.models import User
from campaign.battles.actions import attaching
from campaign.battles.models import Attachment
from campaign.core.founding import found_campaign
from campaign.core.knowledge import view_at
from campaign.core.models import MASTERS, PUBLIC, Campaign
from campaign.core.rulesets import ruleset_of
from campaign.gazette.actions import editing
from campaign.gazette.readers import Reader
from campaign.provinces.orders import actions as orders
from campaign.turns.actions import mastering
from tests.gazette.play import all_outside, outside, publish, take_dale
from tests.history.play import exported, load, pass_turns
from tests.invasions.play import picture
from tests.support import war
from tests.support.cast import make_user

ATOM = "{http://www.w3.org/2005/Atom}"
STORY = "held the &lt;ford&gt; till dusk"


def test_a_new_campaign_tells_results_and_an_old_one_nothing(cast):
    new = found_campaign(cast.stranger, "New", "grid").campaign
    assert (new.publicity, new.has_public_page) == ("results", False)
    assert (cast.campaign.publicity, cast.campaign.has_public_page) == ("nothing", False)


def test_results_come_with_their_stories_but_no_place(won):
    page = outside(won, "front").text
    assert all(text in page for text in ("Reds routed Blues", STORY, "Orders for turn 2"))
    assert outside(won, "photograph", Attachment.objects.get().key).status_code == 200
    assert "Dale" not in page + outside(won, "feed").text


def test_nothing_is_nothing(won):
    publish(won, "nothing")
    assert not any(text in all_outside(won) for text in ("routed", "dusk", "Dale", "Enemy"))
    assert outside(won, "photograph", Attachment.objects.get().key).status_code == 404
    assert outside(won, "map", 1).status_code == 404


def test_a_closed_page_is_closed_everywhere(won):
    publish(won, "all", is_open=False)
    key = Attachment.objects.get().key
    for route in [("front",), ("feed",), ("map", 1), ("preview", 1), ("photograph", key)]:
        assert outside(won, *route).status_code == 404


@pytest.mark.parametrize(
    ("publicity", "delay", "frame", "audience"),
    [
        ("results", 1, 1, PUBLIC),
        ("delayed", 2, 1, PUBLIC),
        ("delayed", 1, 0, MASTERS),
        ("all", 1, 1, MASTERS),
    ],
)
def test_the_map_is_that_of_the_chosen_turn_and_audience(won, publicity, delay, frame, audience):
    publish(won, publicity, delay)
    drawn = outside(won, "map", 1).text
    title = ElementTree.fromstring(drawn)[0].text
    view = view_at(won.campaign, frame, audience)
    assert drawn == ruleset_of(won.campaign).poster(won.campaign, view, title)


def test_a_place_is_told_once_the_old_map_has_caught_up(won):
    publish(won, "delayed", 1)
    assert "Dale" not in outside(won, "issue", 1).text
    pass_turns(won)
    assert "Dale" in outside(won, "issue", 1).text


@pytest.mark.parametrize("publicity", ["results", "delayed", "all"])
def test_the_turn_in_play_changes_nothing_public(won, publicity):
    def shown():
        return [outside(won, route).text for route in ("feed", "latest_map")]

    war.place(
        won, r1=war.army("red", "d", r1a=("spear", 9)), b2=war.army("blue", "e", b=("spear", 9))
    )
    publish(won, publicity)
    before = shown()
    orders.rename_army(won.player, won.campaign.turn.key, "r1", "marked-army")
    war.move(won, red={"r1": war.attack("e")})
    assert war.battle_at(won, "e").is_open
    assert shown() == before
    assert outside(won, "map", 2).status_code == 404


def test_a_result_is_not_news_until_its_turn_closes(cast):
    publish(cast, "all")
    battle = war.fight(cast)
    war.report(cast.player, battle, "marked-story", r1a=2)
    war.report(cast.enemy, battle, b1a=38)
    attaching.attach(cast.player, battle, picture(), is_shared=True)
    war.confirm(battle, cast.player, cast.enemy)
    assert battle.status == "settled"
    assert not Reader(cast.campaign, is_outside=True).battles()
    assert outside(cast, "photograph", Attachment.objects.get().key).status_code == 404


def test_a_photograph_that_was_not_shared_stays_in(won):
    Attachment.objects.update(is_shared=False)
    key = Attachment.objects.get().key
    assert key not in all_outside(won)
    assert outside(won, "photograph", key).status_code == 404


def test_whoever_would_rather_not_be_named_is_not(won, client_of):
    profile = {"name": "Zebulon", "is_unnamed": "on"}
    assert client_of(won.player).post("/accounts/profile/", profile).status_code == 302
    editing.write_words(won.master, 1, "ZEBULON wins", "Well played, Zebulon.")
    mastering.end(won.master, [], "Zebulon is tired")
    text = all_outside(won)
    assert "zebulon" not in text.lower()
    assert "An unnamed player" in text
    assert "dusk" not in text
    assert outside(won, "photograph", Attachment.objects.get().key).status_code == 404
    inside = client_of(won.enemy).get(won.campaign.url("gazette:issue", 1))
    assert "Well played, Zebulon." in inside.text
    assert "Zebulon" not in inside.context["text"]


def test_the_feed_is_atom_whatever_the_masters_type(won):
    editing.write_words(won.master, 1, "<b>&\x0b", "One\x01 <script>")
    [entry] = ElementTree.fromstring(outside(won, "feed").content).findall(f"{ATOM}entry")
    assert entry.findtext(f"{ATOM}title") == "Turn 1: <b>&"
    assert "One &lt;script&gt;" in entry.findtext(f"{ATOM}summary")
    assert STORY in entry.findtext(f"{ATOM}summary")


def test_a_link_has_a_preview_picture(won, settings):
    address = won.campaign.url("gazette:public_preview", 1)
    assert f'"og:image" content="{settings.SITE_URL}{address}"' in outside(won, "front").text
    image = Image.open(BytesIO(Client().get(address).content))
    assert (image.format, image.width) == ("PNG", 1200)


def test_at_the_end_the_page_is_the_whole_story_without_fog(won):
    publish(won, "nothing")
    mastering.end(won.master, [won.player.side], "Enough")
    page = outside(won, "front").text
    assert all(text in page for text in ("Victory goes to: Reds", "Dale", STORY, "Turn 2"))


def test_a_loaded_campaign_keeps_its_gazette_and_is_not_public(won):
    editing.write_words(won.master, 1, "Dale falls", "")
    loaded = load(exported(won.master), make_user("Loader")).campaign
    assert (loaded.publicity, loaded.has_public_page) == ("results", False)
    assert loaded.issues.get().headline == "Dale falls"


def test_players_are_told_who_reads_a_story(cast, client_of):
    url = cast.campaign.url("battles:report", war.fight(cast).key)
    assert "at the end by the whole campaign" in client_of(cast.player).get(url).text
    publish(cast, "results")
    assert "your enemies and anyone on the web" in client_of(cast.player).get(url).text
    assert "changed what the public learns" in client_of(cast.enemy).get("/inbox/").text


def test_the_page_says_how_to_join(db):
    cast = war.make_war(start=False, has_public_page=True, how_to_join="Come on Tuesday")
    assert "Come on Tuesday" in outside(cast, "front").text
    assert "/apply/" not in outside(cast, "front").text
    Campaign.objects.update(takes_applications=True)
    assert cast.campaign.url("people:apply") in outside(cast, "front").text


def test_a_deleted_account_is_named_nowhere(cast):
    publish(cast, "results")
    User.objects.filter(pk=cast.player.user_id).update(name="Zebulon")
    take_dale(cast)
    assert "Zebulon" in all_outside(cast)
    User.objects.filter(pk=cast.player.user_id).delete()
    assert not any(text in all_outside(cast) for text in ("Zebulon", "dusk"))
