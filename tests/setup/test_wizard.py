from collections import Counter

import pytest

from accounts.models import SitePolicy
from campaign.core.models import Campaign
from campaign.core.rulesets import RULESETS
from campaign.map.models import Regiment
from campaign.provinces.wizard.editor import armies_of
from campaign.setup import review, starting_points
from campaign.setup.wizards import WIZARDS, Wizard
from tests.support.cast import make_seat, make_user


def land(campaign):
    return Counter(campaign.provinces.exclude(owner=None).values_list("owner", flat=True))


@pytest.mark.parametrize(
    ("ruleset", "forms"),
    [
        ("provinces", ["sides", "units", "schedule", "house_rules"]),
        ("invasion", ["sides", "schedule", "house_rules"]),
        ("grid", ["sides", "schedule", "house_rules"]),
    ],
)
def test_the_defaults_start_a_campaign(begin, ruleset, forms):
    wizard = begin(ruleset)
    for name in forms:
        assert wizard.submit(name).status_code == 302, name
    plan = WIZARDS[ruleset]
    for route in (*(step.route for step in plan.steps), plan.position_route, "setup:rules"):
        assert wizard.client.get(wizard.campaign.url(route)).status_code == 200
    wizard.post("start", {"automate": ""})
    assert review.findings(wizard.campaign) == []
    wizard.post("start", {})
    assert wizard.campaign.is_running
    assert wizard.client.get(wizard.campaign.get_absolute_url()).status_code == 200


def test_a_new_rule_system_needs_only_a_key_and_a_place_for_the_shared_steps(begin, monkeypatch):
    class Duel(type(RULESETS["invasion"])):
        key = "duel"

    class DuelWizard(Wizard):
        key, order = "duel", 99

    monkeypatch.setitem(RULESETS, "duel", Duel())
    monkeypatch.setitem(WIZARDS, "duel", DuelWizard())
    starts = starting_points.by_key()
    monkeypatch.setitem(starts, "duel", starts["grid"].model_copy(update={"ruleset": "duel"}))
    wizard = begin("duel")
    assert wizard.submit("sides").url == wizard.url("schedule")
    wizard.submit("sides", {"add": ""})
    assert wizard.campaign.sides.count() == 3
    assert wizard.client.get(wizard.url("map")).status_code == 404
    wizard.post("start", {})
    assert wizard.campaign.is_running


def test_a_league_divides_all_the_land_and_has_no_armies(begin):
    wizard = begin("invasion")
    assert sum(land(wizard.campaign).values()) == 36
    assert not wizard.campaign.armies.exists()
    assert wizard.client.get(wizard.url("units")).status_code == 404


def test_only_those_whom_the_site_allows_start_campaigns(client_of):
    SitePolicy.objects.create(starters=SitePolicy.Starters.CHOSEN)
    client = client_of(make_user("Anyone"))
    assert "/new/" not in client.get("/").text
    assert client.post("/new/", {"name": "A", "start": "grid"}).status_code == 403
    assert client.get("/new/file/").status_code == 403


def test_land_and_armies_follow_the_sides(wizard):
    campaign = wizard.campaign
    wizard.submit("sides", {"add": ""})
    assert list(land(campaign).values()) == [3] * 4
    gone = campaign.sides.first()
    seat = make_seat(campaign, "Player", gone.key)
    wizard.agree(wizard.submit("sides", {"remove": gone.key}))
    assert list(land(campaign).values()) == [4] * 3
    assert campaign.provinces.filter(capital=True).count() == 3
    worth = Counter()
    for army in armies_of(campaign).exclude(side=None):
        assert army.province.owner_id == army.side_id
        worth[army.side_id] += army.value
    assert len(worth) == 3
    assert len(set(worth.values())) == 1
    seat.refresh_from_db()
    assert seat.side is None


def test_a_new_side_leaves_the_masters_own_work_alone(wizard):
    campaign, first = wizard.campaign, wizard.campaign.sides.first()
    wizard.tap("owner", campaign.provinces.filter(owner=None).first().key, owner=first.key)
    before = set(first.provinces.all())
    wizard.submit("sides", {"add": ""})
    newcomer = campaign.sides.last()
    assert set(first.provinces.all()) == before
    assert newcomer.provinces.filter(capital=True).count() == 1
    assert newcomer.armies.exists()


def test_two_sides_cannot_share_a_name(wizard):
    one, other, _ = wizard.campaign.sides.all()
    page = wizard.submit("sides", {f"side-{other.key}-name": one.name.upper()})
    assert page.status_code == 422
    assert one.name.upper() in page.text
    assert wizard.campaign.sides.get(pk=other.pk).name == other.name


def test_a_side_that_changes_race_gets_its_units(wizard):
    side, race = wizard.campaign.sides.first(), wizard.campaign.races.last()
    wizard.submit("units", {f"realm-{side.key}-race": race.pk})
    races = Regiment.objects.filter(army__side=side).values_list("unit__race", flat=True)
    assert set(races) == {race.pk}


def test_the_master_takes_a_side(wizard):
    side = wizard.campaign.sides.last()
    wizard.post("people", {"side": side.key})
    assert wizard.campaign.seats.get().side == side
    assert wizard.campaign.masters_may_play
    assert wizard.submit("house_rules", {"campaign-masters_may_play": []}).status_code == 422


def test_findings_tell_faults_from_warnings_and_lead_to_the_mend(wizard):
    campaign, side = wizard.campaign, wizard.campaign.sides.first()
    campaign.provinces.filter(owner=None).first().borders.clear()
    wizard.submit("house_rules", {"provinces_to_win": 500})
    found = review.findings(campaign)
    assert not any(finding.blocks for finding in found)
    assert {f.url for f in found} == {wizard.url(n) for n in ("people", "editor", "house_rules")}
    side.armies.all().delete()
    side.provinces.update(owner=None)
    wizard.post("start", {})
    assert campaign.turn is None
    assert "The Crown: nothing on the map" in wizard.text("start")


def test_a_campaign_is_deleted_only_before_it_starts(wizard, desk):
    assert wizard.client.post(wizard.url("delete")).url == "/"
    desk.post("delete", {})
    assert not Campaign.objects.filter(pk=wizard.campaign.pk).exists()
    assert desk.campaign.is_running


def test_the_schedule_is_previewed_unsaved_and_then_saved(wizard, time_machine):
    time_machine.move_to("2027-01-04 12:00Z")
    wizard.client.force_login(wizard.campaign.seats.get().user)
    typed = {"time_zone": "Europe/Moscow", "row-0-first_day": "2027-01-06"}
    preview = wizard.post("deadlines", wizard.form("schedule") | typed).text
    assert "Wed, 13 Jan, 21:00 MSK" in preview
    assert "Wed, 6 Jan" not in preview
    assert not wizard.campaign.holidays.exists()
    wizard.submit("schedule", typed)
    wizard.post("start", {})
    assert wizard.campaign.turn.orders_due.isoformat() == "2027-01-13T18:00:00+00:00"


@pytest.mark.parametrize(
    "typed",
    [
        {"row-0-first_day": "2027-01-06", "row-0-last_day": "2027-01-01"},
        {"row-0-first_day": "2027-01-06", "row-0-last_day": "9999-12-31"},
        {"schedule": "interval", "orders_minutes_0": 400, "orders_minutes_1": 1440},
        {"time_zone": "Mars/Olympus"},
    ],
)
def test_a_faulty_schedule_is_refused(wizard, typed):
    assert wizard.submit("schedule", typed).status_code == 422
    assert "not right yet" in wizard.post("deadlines", wizard.form("schedule") | typed).text


def test_after_the_start_a_change_needs_a_reason_and_is_logged(desk, cast, client_of):
    change = {"minimum_income": 40, "campaign-relay_at_once": "on"}
    stale = desk.form("house_rules")
    assert desk.submit("house_rules", change).status_code == 422
    assert desk.submit("house_rules", change | {"reason": "Mercy"}).status_code == 302
    entry = cast.campaign.log.first()
    assert entry.reason == "Mercy"
    assert "0 → 40" in str(entry)
    assert "has changed since" in desk.post("house_rules", stale | {"reason": "Late"}).text
    assert cast.campaign.rules["minimum_income"] == 40
    page = client_of(cast.spectator).get(desk.url("rules")).text
    assert "Pass letters on at once: <strong>Yes" in page
    assert "<dt>Time for orders</dt><dd>3 days" in page


def test_sides_are_not_added_after_the_start(desk):
    assert desk.submit("sides", {"add": "", "reason": "More"}).status_code == 422
    assert desk.campaign.sides.count() == 3
