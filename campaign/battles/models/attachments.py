from django.conf import settings
from django.db import models

from campaign.battles.models.battle import Party
from campaign.core.fields import new_key, new_secret
from campaign.core.models import CampaignRow, Membership


def upload_name(row: models.Model, name: str) -> str:
    """A random name for an upload, so that the sender's never reaches the disk."""
    return f"battles/{new_secret()}"


class Attachment(CampaignRow):
    """A picture, which is stored as WebP, or a replay, which is only ever downloaded."""

    campaign_path = "party__battle__campaign"

    party = models.ForeignKey(Party, models.CASCADE, related_name="attachments")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    sender = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    # It stays his to erase when the seat changes hands.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=255)
    is_picture = models.BooleanField()
    # Its sender lets it be shown wherever the battle's story is.
    is_shared = models.BooleanField(default=False)
    file = models.FileField(upload_to=upload_name)
    size = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
