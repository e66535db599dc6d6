"""Everything that the site holds about one person."""

from typing import Any

from django.utils import timezone

from accounts.models import User
from campaign.core import registry
from campaign.core.models import LogEntry
from campaign.people.actions.whereabouts import contact_of
from campaign.people.models import Invitation

EXPORT_FORMAT = 1
ACCOUNT_FIELDS = (
    "username",
    "name",
    "email",
    "known_as",
    "is_unnamed",
    "language",
    "time_zone",
    "browser_language",
    "browser_time_zone",
    "date_joined",
    "last_seen",
)


def export_of(user: User) -> dict[str, Any]:
    sections = {name: data for find in registry.personal_data for name, data in find(user).items()}
    return {"format": EXPORT_FORMAT, "exported_at": timezone.now(), **sections}


def personal_data(user: User) -> dict[str, Any]:
    seats = user.seats.values("campaign__name", "role", "side__name", "joined_at", "left_at")
    former = user.former_seats.values("seat__campaign__name", "left_at")
    applications = user.applications.values(
        "campaign__name", "side__name", "note", "created_at", "declined_at"
    )
    invited = Invitation.objects.filter(made_by=user).values("campaign__name", "role", "created_at")
    # An entry's text may hold a campaign's secrets; the reason is his own words.
    logged = LogEntry.objects.filter(actor=user).values("campaign__name", "at", "reason")
    return {
        "account": {field: getattr(user, field) for field in ACCOUNT_FIELDS},
        "seats": _plain(seats),
        "former_seats": _plain(former),
        "applications": _plain(applications),
        "invitations_made": _plain(invited),
        "logged_acts": _plain(logged),
        "contact": contact_of(user),
        "towns": [town.name for town in user.towns.all()],
        "absences": _plain(user.absences.values("first_day", "last_day")),
    }


def _plain(rows: Any) -> list[dict[str, Any]]:
    """Rows whose keys read `campaign` for `seat__campaign__name`."""
    return [
        {key.removesuffix("__name").rpartition("__")[2]: value for key, value in row.items()}
        for row in rows
    ]
