"""The settings that campaigns of every ruleset have, in the groups that forms show them in."""

from typing import Any

from campaign.core.models import Campaign

SCHEDULE_FIELDS = (
    "schedule",
    "time_zone",
    "orders_weekday",
    "orders_time",
    "battles_weekday",
    "battles_time",
    "orders_minutes",
    "battles_minutes",
)
BATTLE_FIELDS = (
    "resolve_when_ready",
    "own_ready",
    "approve_reports",
    "accept_proposals",
    "overdue",
    "rulings_wait_days",
    "neutrals",
    "answer_hours",
    "bench_after_days",
    "has_friendlies",
    "friendly_coins",
    "paid_friendlies",
)
PEOPLE_FIELDS = (
    "masters_may_play",
    "relay_at_once",
    "letters_wait_hours",
    "masters_away_days",
    "idle_turns",
    "desk_wait_days",
    "takes_applications",
    "admits_unanswered",
    "sends_mail",
)
GENERAL_FIELDS = ("name", "description", *BATTLE_FIELDS, *PEOPLE_FIELDS)

# What a new campaign starts with, so that it does not wait for ever. The fields' own defaults are
# what older campaigns and their exports have, and must stay.
TIME_LIMITS = {
    "overdue": Campaign.Overdue.ONCE,
    "rulings_wait_days": 7,
    "accept_proposals": True,
    "neutrals": Campaign.Neutrals.FREE,
    "answer_hours": 24,
    "bench_after_days": 7,
    "has_friendlies": True,
    "letters_wait_hours": 24,
    "masters_away_days": 14,
    "idle_turns": 2,
    "own_ready": True,
    "desk_wait_days": 3,
}


def is_usual(name: str, value: object) -> bool:
    """Whether this is the default of new campaigns, or that of older ones."""
    field: Any = Campaign._meta.get_field(name)
    return value == field.get_default() or (name in TIME_LIMITS and value == TIME_LIMITS[name])
