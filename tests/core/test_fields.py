import json

import pytest
from django.db import connection

from campaign.core.models import Campaign


def stored_rules(campaign):
    with connection.cursor() as cursor:
        cursor.execute("SELECT rules FROM core_campaign WHERE id = %s", [campaign.pk])
        return json.loads(cursor.fetchone()[0])


def test_stored_json_carries_its_format(db):
    campaign = Campaign.objects.create(name="War", rules={"fog": "none"})
    assert stored_rules(campaign) == {"format": 1, "data": {"fog": "none"}}
    assert Campaign.objects.get().rules == {"fog": "none"}


def test_it_does_so_in_bulk_too(db):
    campaign = Campaign.objects.create(name="War")
    campaign.rules = {"fog": "owners"}
    Campaign.objects.bulk_update([campaign], ["rules"])
    assert stored_rules(campaign) == {"format": 1, "data": {"fog": "owners"}}
    Campaign.objects.update(rules={"fog": "full"})
    assert stored_rules(campaign) == {"format": 1, "data": {"fog": "full"}}


def test_json_from_a_newer_release_is_not_misread(db):
    Campaign.objects.create(name="War")
    with connection.cursor() as cursor:
        cursor.execute("UPDATE core_campaign SET rules = %s", ['{"format": 99, "data": {}}'])
    with pytest.raises(ValueError, match="newer release"):
        Campaign.objects.get()
