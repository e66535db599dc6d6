"""The settings that campaigns of every ruleset have, in the groups that forms show them in."""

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
BATTLE_FIELDS = ("resolve_when_ready", "approve_reports", "accept_proposals", "overdue", "neutrals")
PEOPLE_FIELDS = ("masters_may_play", "relay_at_once", "takes_applications", "sends_mail")
