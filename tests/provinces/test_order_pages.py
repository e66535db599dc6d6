import gzip
import html
import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaign.core.editing import edited
from campaign.core.locking import locked, touch
from campaign.diplomacy.actions.council import speak
from campaign.map.models import Army
from campaign.orders.models import Entry, Sheet
from campaign.provinces.orders import actions
from campaign.provinces.orders.pages import stage_of
from campaign.rules.provinces import Order, OrderKind
from campaign.turns.actions import mastering
from tests.provinces.wars import make_mapped_war
from tests.support.cast import make_seat
from tests.support.war import attack, fight, make_war, move


@pytest.fixture
def post(cast, client_of):
    def send(route, *args, **data):
        url, data = cast.campaign.url(route, *args), {"turn": cast.campaign.turn.key} | data
        return client_of(cast.player).post(url, data, headers={"HX-Request": "true"})

    return send


@pytest.fixture
def get(cast, client_of):
    def fetch(route, *args, seat=None, **query):
        return client_of(seat or cast.player).get(cast.campaign.url(route, *args), query)

    return fetch


def test_an_army_is_offered_what_the_engine_accepts(get):
    places = get("provinces:army", "r1").context["destinations"]
    offered = {d.province.name: [(o.kind, o.unseen) for o in d.offers] for d in places}
    abroad = [("attack", None), ("march", 50), ("scout", None)]
    home = [("march", None), ("scout", None)]
    assert offered == {"Ashford": home, "Cairn": abroad, "Dale": abroad}


@pytest.mark.parametrize(
    ("route", "data", "cause"),
    [
        (("provinces:order", "r1"), {"order": "fly:d"}, "no such order"),
        (("provinces:order", "r1"), {"order": "attack:"}, "must name a province"),
        (("provinces:order", "r1"), {"order": "scout:d", "scouts:r1a": "few"}, "whole number"),
        (("provinces:order", "r1"), {"order": "scout:d", "scouts:r1a": "-3"}, "cannot send -3"),
        (("provinces:order", "r1"), {"order": "hold:", "turn": "old"}, "turn that is over"),
        (("provinces:regroup", "r1"), {}, "at least one"),
        (("provinces:split", "r1"), {"regiment": "r1a", "figures": "40"}, "at least one figure"),
        (("provinces:split", "r1"), {"regiment": "b1a", "figures": "4"}, "no longer in this army"),
        (("provinces:merge", "r1"), {"regiments": "r1a"}, "two or more"),
        (("provinces:merge", "r1"), {"regiments": ["r1a", "r1b"]}, "of its own type"),
        (("provinces:rename", "r1"), {"name": "x" * 41}, "at most 40"),
        (("provinces:recruit",), {"at": "a", "unit": "spear", "figures": "1.5"}, "whole number"),
    ],
)
def test_bad_input_is_told_its_cause(post, route, data, cause):
    reply = post(*route, **data)
    assert reply.status_code == 409
    assert cause in reply.text
    assert not Sheet.objects.exists()


def test_a_conflict_shows_the_teammates_order_and_offers_to_replace_it(cast, post):
    actions.give_order(cast.teammate, cast.campaign.turn.key, "r1", attack("c"))
    reply = post("provinces:order", "r1", order="attack:d")
    assert "Attack → Cairn" in reply.text
    assert "Teammate" in reply.text
    assert post("provinces:order", "r1", **dict(reply.context["again"])).status_code == 200
    assert Entry.objects.get().data["target"] == "d"


def hidden(page):
    found = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def test_scouts_are_sent_against_what_the_armys_panel_showed(cast, post, get, client_of):
    link = re.search(r'hx-get="([^"]*scouts[^"]*target=d[^"]*)"', get("provinces:army", "r1").text)
    actions.give_order(cast.teammate, cast.campaign.turn.key, "r1", attack("c"))
    form = hidden(client_of(cast.player).get(html.unescape(link[1])))
    question = post("provinces:order", "r1", **form, **{"scouts:r1a": 4})
    assert (question.status_code, Entry.objects.get().data["kind"]) == (409, "attack")
    sheet = Sheet.objects.get().revision
    reply = post("provinces:order", "r1", **hidden(question), sheet=sheet)
    assert Entry.objects.get().data["scouts"] == {"r1a": 4}
    for page in (reply, get("turns:home", seat=cast.teammate)):
        assert "<s>Army 1: Attack → Cairn</s> (Teammate)" in page.text
        assert "Replaced by Player" in page.text
    assert "Replaced by" not in get("turns:home", seat=cast.enemy).text


@pytest.mark.parametrize(
    ("panel", "route", "typed"),
    [
        ("army", "order", {"order": "attack:d"}),
        ("regrouping", "regroup", {"regiments": "r1b"}),
        ("splitting", "split", {"regiment": "r1a", "figures": 3}),
    ],
)
def test_an_army_that_changed_since_it_was_read_is_shown_first(
    cast, post, get, panel, route, typed
):
    form = hidden(get(f"provinces:{panel}", "r1")) | typed
    actions.split(cast.teammate, cast.campaign.turn.key, source="r1", regiment="r1a", figures=30)
    question = post(f"provinces:{route}", "r1", **form)
    assert "It is now in Brook: " in question.text
    assert "Spearmen ×10" in question.text
    assert Entry.objects.count() == 1
    assert post(f"provinces:{route}", "r1", **hidden(question)).status_code == 200
    assert Entry.objects.count() == 2


def test_a_regiment_to_split_is_named_with_its_items(cast, get):
    with locked(cast.campaign.pk) as campaign:
        Army.objects.get(key="r1").regiments.filter(key="r1a").update(items=25)
        edited(campaign)
    assert "Spearmen ×40 (items: 25)</option>" in get("provinces:splitting", "r1").text


def test_a_name_is_not_replaced_unseen(cast, post, get):
    form = hidden(get("provinces:army", "r1"))
    actions.rename_army(cast.teammate, cast.campaign.turn.key, "r1", "Wolves")
    question = post("provinces:rename", "r1", **form, name="Bears")
    assert "has been named “Wolves”" in question.text
    post("provinces:rename", "r1", **hidden(question))
    assert Army.objects.get(key="r1").name == "Bears"


def test_undone_lines_of_every_kind_are_still_in_words(cast, post, get):
    seat, turn = cast.teammate, cast.campaign.turn.key
    actions.recruit(seat, turn, at="a", unit="spear", figures=2)
    actions.regroup(seat, turn, source="r1", regiments=["r1b"])
    part = actions.split(seat, turn, source="r1", regiment="r1a", figures=9, army="r1").draft
    assert len(get("provinces:merging", "r1").context["namesakes"]) == 2
    actions.merge(seat, turn, source="r1", regiments=list(part.plan.armies["r1"].regiments))
    for entry in Entry.objects.order_by("-pk"):
        reply = post("provinces:undo", revision=entry.revision)
    assert [words for _trace, words in reply.context["traces"]] == [
        "Recruit Spearmen ×2 → Army 2, Ashford",
        "Transfer Captain ×1 → Army 3",
        "Split off Spearmen ×9 → Army 1",
        "Merge two regiments: Spearmen",
    ]
    assert reply.text.count("Undone by Player") == 4


def test_a_line_that_a_masters_edit_spoilt_is_flagged(cast, post, get):
    post("provinces:order", "r1", order="attack:d")
    with locked(cast.campaign.pk) as campaign:
        Army.objects.filter(key="r1").update(province=campaign.provinces.get(key="a"))
        edited(campaign)
    assert "Will not be carried out. That province is not adjacent" in get("turns:home").text


def test_each_reader_gets_his_own_home(cast, post, get):
    post("provinces:rename", "r1", name="<b>Secret</b>")
    named = "&lt;b&gt;Secret"
    assert named in get("turns:home", seat=cast.teammate).text
    for seat, words, knows in [
        (cast.master, "You see everything", True),
        (cast.enemy, "Give an order", False),
        (cast.spectator, "You are watching", False),
        (make_seat(cast.campaign, "Guest"), "You have no side", False),
    ]:
        home = get("turns:home", seat=seat).text
        assert words in home
        assert (named in home) == knows
        assert (named in get("provinces:province", seat=seat, key="b").text) == knows


def test_a_province_tells_only_what_the_side_knows(get):
    assert "Blues" in get("provinces:province", key="d").text
    far = get("provinces:province", key="e").text
    assert "Not known" in far
    assert "Blues" not in far
    assert get("provinces:province", key="nowhere").status_code == 404


def test_the_battle_phase_shows_battles_and_what_the_orders_were(cast, get, post):
    battle = fight(cast)
    home = get("turns:home").text
    assert battle.get_absolute_url() in home
    assert "Attack → Dale" in home
    assert 'id="ready"' not in home
    assert "order-form" not in get("provinces:army", "r1").text
    assert "Too late" in post("provinces:order", "r1", order="hold:").text
    assert battle.key not in get("turns:home", seat=cast.spectator).text


def test_an_ended_campaign_shows_the_map_and_takes_no_orders(cast, get):
    move(cast)
    mastering.end(cast.master, [], "Enough")
    home = get("turns:home").text
    assert "What happened on turn 1" in home
    assert 'id="ready"' not in home


@pytest.mark.parametrize(("least", "coins"), [(0, 20), (35, 35)])
def test_the_sheet_shows_the_income_that_is_then_paid(db, client_of, least, coins):
    cast = make_war({"rules": {"minimum_income": least}})
    client, home = client_of(cast.player), cast.campaign.get_absolute_url()
    assert f"<dd>+{coins}</dd>" in client.get(home).text
    move(cast)
    assert f"<dd>{100 + coins}</dd>" in client.get(home).text


def test_a_side_that_is_out_is_offered_nothing(cast, get):
    cast.campaign.sides.filter(key="red").update(is_out=True)
    home = get("turns:home").text
    assert "out of the war" in home
    assert 'id="ready"' not in home
    assert 'id="recruit"' not in home


def test_the_pulse_renews_no_more_than_has_changed(cast, get):
    campaign = cast.player.campaign = cast.campaign
    version = {"stage": stage_of(cast.player), "seen": campaign.revision}
    actions.give_order(cast.enemy, campaign.turn.key, "b1", attack("b"))
    quiet = get("provinces:follow", **version)
    assert (quiet.status_code, quiet.get("HX-Trigger")) == (204, None)
    actions.give_order(cast.teammate, campaign.turn.key, "r1", attack("c"))
    assert "Attack → Cairn" in get("provinces:follow", **version).text
    touch(campaign)
    assert "war:changed" in get("provinces:follow", **version)["HX-Trigger"]
    move(cast)
    assert get("provinces:follow", **version)["HX-Redirect"] == campaign.get_absolute_url()


def test_the_pulse_tells_of_ones_own_council_in_three_queries(cast, client_of):
    campaign = cast.player.campaign = cast.campaign
    actions.give_order(cast.teammate, campaign.turn.key, "r1", attack("c"))
    asked = {"stage": stage_of(cast.player), "seen": campaign.revision}
    asked["sheet"] = Sheet.objects.get().revision
    client, url = client_of(cast.player), campaign.url("provinces:follow")
    speak(cast.enemy, "Hold")
    with CaptureQueriesContext(connection) as queries:
        quiet = client.get(url, asked, headers={"HX-Request": "true"})
    assert (quiet.status_code, quiet.get("HX-Trigger"), len(queries)) == (204, None, 3)
    speak(cast.teammate, "Wait")
    latest = speak(cast.teammate, "March")
    assert "council:spoken" in client.get(url, asked)["HX-Trigger"]
    assert "HX-Trigger" not in client.get(url, asked | {"remark": latest.key})


def test_a_master_reads_a_sheet_in_admin(cast, post, client_of):
    post("provinces:order", "r1", order="attack:d")
    page = client_of(cast.master).get(f"/admin/orders/sheet/{Sheet.objects.get().pk}/change/")
    assert "Army 1: Attack → Dale (Player)" in page.text


def measure(client, cast):
    """Queries and bytes of the home and of one more order, with every other army under orders."""
    campaign = cast.campaign
    first, *others = cast.player.side.armies.all()
    for army in others:
        target = army.province.borders.first().key
        actions.give_order(cast.teammate, campaign.turn.key, army.key, attack(target))
    data = {
        "turn": campaign.turn.key,
        "sheet": Sheet.objects.get().revision,
        "order": f"attack:{first.province.borders.first().key}",
    }
    client.get(campaign.get_absolute_url())
    with CaptureQueriesContext(connection) as reading:
        home = client.get(campaign.get_absolute_url())
    reads = len(reading)
    with CaptureQueriesContext(connection) as saving:
        url = campaign.url("provinces:order", first.key)
        reply = client.post(url, data, headers={"HX-Request": "true"})
    assert "map-attack" in reply.text
    return reads, len(saving), len(gzip.compress(home.content)), len(reply.content)


def test_a_large_war_costs_no_more_queries_and_its_replies_stay_small(db, client_of):
    figures = []
    for size, armies in [(20, 2), (500, 25)]:
        with transaction.atomic():
            cast = make_mapped_war(size, armies)
            figures.append(measure(client_of(cast.player), cast))
            transaction.set_rollback(True)
    small, (reads, saves, home, reply) = figures
    assert (reads, saves) == small[:2]
    assert max(reads, saves) <= 25
    assert home < 150_000
    assert reply < 10_000


def test_a_province_out_of_sight_has_its_owner_as_last_seen(cast, get):
    move(cast, red={"r1": Order(OrderKind.MARCH, "c")})
    assert "last seen" not in get("provinces:province", key="f").text
    move(cast, red={"r1": Order(OrderKind.MARCH, "b")})
    with locked(cast.campaign.pk) as campaign:
        campaign.provinces.filter(key="f").update(owner=cast.enemy.side)
        edited(campaign)
    panel = get("provinces:province", key="f").text
    assert "as last seen on turn 2" in panel
    assert "Greens" in panel
    assert "Blues" not in panel
