import pytest
from django.utils import timezone

from campaign.core.models import Campaign

pytestmark = pytest.mark.django_db


def campaign(name, **fields):
    fields = {"status": "running", "has_public_page": True} | fields
    return Campaign.objects.create(name=name, ruleset="provinces", **fields)


def test_a_new_site_leads_to_the_guides_and_to_no_campaign(client):
    page = client.get("/").text
    assert 'href="/manual/guides/player/"' in page
    assert 'href="/manual/guides/master/"' in page
    assert "Follow a campaign" not in page
    assert "Play the demo" not in page


def test_only_public_campaigns_that_have_started_are_listed_and_running_ones_first(client):
    running, ended = campaign("Running"), campaign("Over", status="ended")
    hidden = [
        campaign("Private war", has_public_page=False),
        campaign("Unstarted war", status="setup"),
        campaign("Shelved war", status="ended", archived_at=timezone.now()),
    ]
    page = client.get("/").text
    assert page.index(f"/p/{running.key}/") < page.index(f"/p/{ended.key}/")
    assert [each for each in hidden if each.name in page or each.key in page] == []


def test_the_demo_is_offered_in_the_readers_language_if_it_has_one(client):
    russian = {"Accept-Language": "ru"}
    campaign("Demo", key="demo-en")
    assert 'href="/c/demo-en/"' in client.get("/", headers=russian).text
    campaign("Демо", key="demo-ru")
    assert 'href="/c/demo-ru/"' in client.get("/", headers=russian).text
    assert 'href="/c/demo-en/"' in client.get("/").text
