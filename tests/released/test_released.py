"""What a release stored opens whole, and plays on as it did in that release."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from campaign.battles.kinds import kind_of
from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.turns.actions import mastering
from tests.released import facts
from tests.support.cast import make_user


@pytest.mark.processes
def test_an_sqlite_database(name, recorded, sqlite_site):
    check_site(name, recorded)


def test_a_postgresql_database(name, recorded, postgres_site):
    check_site(name, recorded)


def test_an_export(db, folder, name, recorded, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    user, output = make_user("Master"), StringIO()
    call_command("load", folder / f"{name}.voevoda", master="master", stdout=output, stderr=output)
    master = user.seats.get()
    assert_as_recorded(facts.contents(master.campaign), recorded["contents"])
    mastering.resume(master, "Everyone is here")
    check_play(master, recorded)


def check_site(name, recorded):
    campaign = Campaign.objects.get(name=name)
    assert_as_recorded(facts.contents(campaign), recorded["contents"])
    assert_pages_open(User.objects.get(username="player"), recorded["addresses"])
    check_play(campaign.seats.get(user__username="master"), recorded)


def assert_battles_have_records(campaign):
    for battle in campaign.battles.filter(status="settled").with_parties():
        stored, kind = battle.judgement, kind_of(battle)
        assert stored == kind.judge(battle)
        found = kind.assess(battle)
        assert battle.result == found.result
        assert battle.is_amended == battle.amendments.exclude(applied_in=None).exists()
        for party in battle.parties.all():
            outcome = {None: "drew", party.key: "won"}.get(found.winner, "lost")
            assert party.outcome == outcome
            assert sorted(map(str, party.appearances.all())) == sorted(
                map(str, party.players.all())
            )


def check_play(master, recorded):
    assert_battles_have_records(master.campaign)
    pacts = ruleset_of(master.campaign).pact_rules(master.campaign)
    assert pacts is None or not pacts.are_offered
    assert_pages_open(master.user, masters_pages(master.campaign))
    assert_as_recorded(facts.play_on(master), recorded["played"])
    if recorded["rolled_back"]:
        assert_as_recorded(facts.roll_back(master), recorded["rolled_back"])


def masters_pages(campaign):
    routes = ["turns:home", "turns:desk", "history:replay", "battles:list", "people:list"]
    if campaign.turn:
        routes.append("turns:latest_report")
    rows = [*campaign.battles.standing(), *campaign.invasions.all()]
    return [*map(campaign.url, routes), *(row.get_absolute_url() for row in rows)]


def assert_as_recorded(found, recorded):
    assert facts.without_new_fields(found, recorded) == recorded


def assert_pages_open(user, addresses):
    client = Client()
    client.force_login(user)
    for address in addresses:
        page = client.get(address, follow=True)
        assert page.status_code == 200, address
        assert not page.request["PATH_INFO"].startswith("/accounts/"), address


def test_only_a_new_field_is_overlooked():
    recorded = {"armies": {"r1": {"count": 5}}}

    def passes(**armies):
        return facts.without_new_fields(facts.Fields(armies=armies), recorded) == recorded

    assert passes(r1=facts.Fields(count=5, banner=None))
    assert not passes(r1=facts.Fields(count=4))
    assert not passes(r1=facts.Fields())
    assert not passes(r1=facts.Fields(count=5), r2=facts.Fields(count=1))
    assert not passes()
