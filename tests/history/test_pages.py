import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.core.locking import wake
from campaign.core.models import MASTERS, Report, Turn
from campaign.history import charts
from campaign.rules.dice import Dice
from campaign.turns.actions import mastering
from tests.grid import field
from tests.history.play import end, exported, pass_turns, roll_back, unpacked, win_dale
from tests.invasions.play import make_duel
from tests.support import war
from tests.support.cast import seat_cast, tick

SECRET_ARMY = war.army("green", "f", g1a=("troll", 77))


@pytest.fixture
def cast(db):
    return war.make_war({"armies": war.SCENARIO["armies"] | {"g1": SECRET_ARMY}})


def figures(response):
    return {
        chart.title: {line.side.key: line.value for line in chart.series}
        for chart in response.context["charts"]
    }


def test_the_slider_shows_each_turn_as_the_side_knew_it(cast, client_of):
    win_dale(cast)
    client, url = client_of(cast.player), cast.campaign.url("history:replay")
    start, after = client.get(url, {"turn": 0}), client.get(url)
    assert figures(start)["Value of the armies"] == {"red": 450}
    assert figures(after)["Value of the armies"] == {"red": 430}
    assert [figures(page)["Provinces held"]["red"] for page in (start, after)] == [2, 3]
    assert "We came at dawn." in after.text
    assert "We came at dawn." not in start.text


@pytest.mark.parametrize("who", ["player", "spectator"])
def test_nobody_borrows_another_sides_eyes_before_the_end(cast, client_of, who):
    win_dale(cast)
    seat = getattr(cast, who)
    for side in ("green", MASTERS):
        page = client_of(seat).get(cast.campaign.url("history:replay"), {"side": side})
        assert page.context["audience"] == seat.audience
        assert "7700" not in page.text
        assert not page.context["orders"]


def test_a_spectator_is_told_of_no_battle_and_no_seed_before_the_end(cast, client_of):
    battle = win_dale(cast)
    client, campaign = client_of(cast.spectator), cast.campaign
    assert "We came at dawn." not in client.get(campaign.url("history:chronicle")).text
    assert client.get(battle.get_absolute_url()).status_code == 404
    assert client.get(campaign.url("history:rolls", battle.turn.key)).status_code == 404
    seeds = client.get(campaign.url("history:seeds")).text
    assert battle.turn.seed_hash in seeds
    assert battle.turn.seed not in seeds


@pytest.mark.parametrize("who", ["player", "spectator"])
def test_the_end_lifts_the_fog_everywhere(cast, client_of, who):
    battle = win_dale(cast)
    client, campaign = client_of(getattr(cast, who)), cast.campaign
    assert 'data-army="g1"' not in client.get(campaign.get_absolute_url()).text
    end(cast)
    replay = client.get(campaign.url("history:replay"))
    assert figures(replay)["Value of the armies"]["green"] == 7700
    assert "Attack → Dale" in replay.text
    assert 'data-army="g1"' in client.get(campaign.get_absolute_url()).text
    assert "Dale" in client.get(campaign.url("turns:report", 1)).text
    assert battle.key in client.get(campaign.url("battles:list")).text
    assert "We came at dawn." in client.get(battle.get_absolute_url(), follow=True).text
    as_blue = client.get(campaign.url("history:replay"), {"side": "blue"})
    assert figures(as_blue)["Value of the armies"].keys() == {"blue"}


@pytest.mark.parametrize("turn", ["-4", "999", "x", "", "9" * 5000])
def test_a_turn_that_does_not_exist_gives_the_nearest(cast, client_of, turn):
    pass_turns(cast)
    page = client_of(cast.player).get(cast.campaign.url("history:replay"), {"turn": turn})
    assert page.context["frame"] == (0 if turn == "-4" else 1)


def test_a_turn_in_its_battles_and_a_side_that_came_late_have_frames(cast, client_of):
    pass_turns(cast)
    war.fight(cast)
    cast.spectator.role, cast.spectator.side = "player", cast.campaign.sides.create(name="Late")
    cast.spectator.save()
    for frame in range(3):
        url = cast.campaign.url("history:replay")
        assert client_of(cast.spectator).get(url, {"turn": frame}).context["frame"] == frame


def test_a_long_war_costs_no_more_queries_and_keeps_its_charts_small(cast, client_of, monkeypatch):
    monkeypatch.setattr(charts, "MOST_POINTS", 4)
    client = client_of(cast.player)

    def visit():
        client.get(cast.campaign.url("history:replay"))
        with CaptureQueriesContext(connection) as queries:
            page = client.get(cast.campaign.url("history:replay"))
        return len(queries), len(page.context["charts"][0].series[0].points.split())

    pass_turns(cast, 2)
    queries, points = visit()
    pass_turns(cast, 7)
    assert (points, visit()) == (3, (queries, 4))


def test_rolled_back_turns_leave_the_history(cast, client_of):
    win_dale(cast)
    roll_back(cast, 1)
    pass_turns(cast)
    page = client_of(cast.player).get(cast.campaign.url("history:replay"))
    assert figures(page)["Value of the armies"] == {"red": 450}
    assert "We came at dawn." not in page.text


def test_the_grid_has_its_own_charts(db, client_of):
    cast = field.start(seat_cast(field.new_campaign()))
    field.fight(cast)
    field.resolve(cast, "dice")
    page = client_of(cast.master).get(cast.campaign.url("history:replay"))
    assert figures(page)["Fortifications held"] == {"red": 0, "blue": 1}
    assert "Hunters: Move" in page.text
    assert len(page.context["entries"]) == 1


def test_the_dice_can_be_checked_and_a_changed_roll_shows(db, client_of):
    cast = field.start(seat_cast(field.new_campaign()))
    turn = field.fight(cast).turn
    field.resolve(cast, "dice")
    end(cast)
    client, url = client_of(cast.spectator), cast.campaign.url("history:rolls", turn.key)
    assert turn.seed in client.get(cast.campaign.url("history:seeds")).text
    page = client.get(url)
    assert page.context["all_hold"]
    assert len(page.context["checks"]) >= 7
    assert [holds for _, holds in page.context["battles"]] == [True]

    report = Report.objects.get(step__turn=turn, step__kind="move", audience=MASTERS)
    roll = next(event["rolls"][0] for event in report.events if event["rolls"])
    roll["value"] = roll["value"] % 20 + 1
    report.save()
    assert not client.get(url).context["all_hold"]


def test_the_printed_recipe_gives_the_sites_dice(cast, client_of):
    page = client_of(cast.player).get(cast.campaign.url("history:seeds"))
    program = html.unescape(re.search(r"<code>(import hashlib.*?)</code>", page.text, re.S)[1])
    turn, printed = Turn(seed="a seed"), []
    answers = iter(["a seed", "march.r1", "20"])
    exec(program, {"input": lambda _: next(answers), "print": printed.append})
    assert printed == [turn.seed_hash, turn.dice.roll("march.r1").value]


def test_an_invasion_has_a_chronicle_and_its_draws_can_be_checked(db, client_of):
    duel = make_duel()
    duel.fight("invader")
    cast = duel.cast
    end(cast)
    client = client_of(cast.spectator)
    chronicle = client.get(cast.campaign.url("history:replay"), follow=True)
    (entry,) = chronicle.context["entries"]
    assert client.get(entry["battle"].get_absolute_url()).status_code == 200
    rolls = client.get(cast.campaign.url("history:rolls", duel.invasion.key))
    assert rolls.context["checks"]
    assert rolls.context["all_hold"]


def test_an_invasions_lots_can_be_checked(db, client_of):
    duel = make_duel()
    campaign = duel.campaign
    campaign.invasions.update(seed="seed")
    campaign.seats.filter(side__isnull=False).delete()
    campaign.sides.update(is_automated=True)
    wake(campaign)
    for _sweep in range(3):
        tick(campaign)
    url = campaign.url("history:rolls", duel.invasion.key)
    mastering.end(duel.cast.master, [], "Time is up")
    page = client_of(duel.cast.spectator).get(url)
    assert {"map.1", "outcome.1"} <= {check.roll.name for check in page.context["checks"]}
    assert page.context["all_hold"]
    campaign.invasions.update(seed="another")
    assert not client_of(duel.cast.spectator).get(url).context["all_hold"]


def test_a_preview_changes_nothing_and_never_rolls_the_real_dice(cast, client_of, monkeypatch):
    cast.campaign.sides.filter(key="green").update(is_automated=True)
    client, url = client_of(cast.master), cast.campaign.url("history:preview")
    seeds, draw = set(), Dice._draw

    def content():
        tables = unpacked(exported(cast.master))
        rows = {name: tables[name] for name in tables if not name.endswith(("logentry", "ship"))}
        rows["core.campaign"][0]["paused_at"] = None
        return rows, cast.player.notifications.count()

    def preview():
        before = content()
        with monkeypatch.context() as patch:
            patch.setattr(Dice, "_draw", lambda d, *args: seeds.add(d.seed) or draw(d, *args))
            page = client.post(url)
        assert content() == before
        return page

    assert "What might happen" in preview().text
    cast.campaign.sides.update(is_automated=False)
    war.fight(cast)
    assert "Dale" in " ".join(line.text for line in preview().context["lines"])
    assert seeds
    assert cast.campaign.turn.seed not in seeds


def test_each_preview_of_movement_has_dice_of_its_own(db, client_of):
    cast = field.start(seat_cast(field.new_campaign()))
    client, url = client_of(cast.master), cast.campaign.url("history:preview")
    rolls = [[r for line in client.post(url).context["lines"] for _, r in line.rolls] for _ in "ab"]
    assert rolls[0] != rolls[1]
    assert rolls[0] != [cast.campaign.turn.dice.roll(roll.name) for roll in rolls[0]]


def test_a_playing_masters_preview_is_logged(cast, client_of):
    cast.master.side = cast.player.side
    cast.master.save()
    client_of(cast.master).post(cast.campaign.url("history:preview"))
    assert "Previewed turn 1" in str(cast.campaign.log.first())
