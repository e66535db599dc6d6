from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField, new_key
from campaign.core.models import CampaignRow, Membership
from campaign.notifications.topics import Topic


class Notification(CampaignRow):
    """An item in the inbox of whoever holds the seat."""

    campaign_path = "seat__campaign"

    seat = models.ForeignKey(Membership, models.CASCADE, related_name="notifications")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    topic = models.CharField(_("topic"), max_length=16, choices=Topic)
    cause = models.CharField(max_length=200)
    message = VersionedJSONField()
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    read_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(name="one_cause_once", fields=["seat", "cause"])]

    def __str__(self) -> str:
        return str(self.message["subject"])
