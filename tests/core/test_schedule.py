from datetime import date, datetime, time

import pytest

from campaign.core.models import Campaign
from campaign.core.schedule import orders_deadline

NEW_YEAR = [(date(2026, 12, 30), date(2027, 1, 6))]


@pytest.mark.parametrize(
    ("settings", "holidays", "now", "due"),
    [
        # 21:00 in Berlin, either side of both clock changes.
        ({}, [], "2027-03-22 12:00Z", "2027-03-24 20:00Z"),
        ({}, [], "2027-03-25 12:00Z", "2027-03-31 19:00Z"),
        ({}, [], "2027-10-28 12:00Z", "2027-11-03 20:00Z"),
        # 02:30 on a Sunday when it is skipped, and on one when it comes twice.
        (
            {"orders_weekday": 6, "orders_time": time(2, 30)},
            [],
            "2027-03-25 12:00Z",
            "2027-03-28 01:30Z",
        ),
        (
            {"orders_weekday": 6, "orders_time": time(2, 30)},
            [],
            "2027-10-28 12:00Z",
            "2027-10-31 00:30Z",
        ),
        # Too short a notice.
        ({}, [], "2027-03-24 12:00Z", "2027-03-31 19:00Z"),
        ({}, NEW_YEAR, "2026-12-28 12:00Z", "2027-01-13 20:00Z"),
        # A holiday is counted in the club's days: this is 00:30 on the 30th in Berlin.
        (
            {"schedule": "interval", "orders_minutes": 60},
            NEW_YEAR,
            "2026-12-29 22:30Z",
            "2027-01-06 23:30Z",
        ),
    ],
)
def test_the_next_deadline(settings, holidays, now, due):
    campaign = Campaign(time_zone="Europe/Berlin", **settings)
    found = orders_deadline(campaign, datetime.fromisoformat(now), holidays)
    assert found == datetime.fromisoformat(due)
