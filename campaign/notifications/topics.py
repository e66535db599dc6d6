from django.db import models
from django.utils.translation import gettext_lazy as _


class Topic(models.TextChoices):
    """What a notification is about. People choose their mail by these."""

    NEW_TURN = "new_turn", _("A new turn, with my side's report")
    REMINDER = "reminder", _("A reminder before a deadline")
    DRAWN = "drawn", _("I am drawn for a battle")
    REPORT = "report", _("A battle report or result awaits me")
    INVASION = "invasion", _("My move in an invasion")
    LETTER = "letter", _("Letters and announcements")
    CAMPAIGN = "campaign", _("The campaign is paused, extended, rolled back or ends")
    MOVEMENT = "movement", _("As a master: movement is resolved")
    MISSED = "missed", _("As a master: a side missed the turn")
    RULING = "ruling", _("As a master: a verdict, a dispute or an overdue battle")
    RELAY = "relay", _("As a master: letters or applications are waiting")
    FAILURE = "failure", _("As a master: a step failed")


class GroupTopic(models.TextChoices):
    """What a public post is about. Masters choose a group's posts by these."""

    GAZETTE = "gazette", _("Each issue of the gazette, with its map")
    DEADLINES = "deadlines", _("Deadlines, pauses and roll-backs")
    RESULTS = "results", _("Results between issues, and the campaign's end")


MASTERS_TOPICS = (Topic.MOVEMENT, Topic.MISSED, Topic.RULING, Topic.RELAY, Topic.FAILURE)
# These wait for a master's one mail a day.
DAILY_TOPICS = (Topic.MOVEMENT, Topic.MISSED, Topic.RULING, Topic.RELAY)

ICONS: dict[str, str] = {
    Topic.NEW_TURN: "scroll-text",
    Topic.REMINDER: "hourglass",
    Topic.DRAWN: "swords",
    Topic.REPORT: "clipboard-list",
    Topic.INVASION: "flag",
    Topic.LETTER: "mail",
    Topic.MOVEMENT: "footprints",
    Topic.MISSED: "clock",
    Topic.RULING: "gavel",
    Topic.RELAY: "inbox",
    Topic.FAILURE: "triangle-alert",
}
