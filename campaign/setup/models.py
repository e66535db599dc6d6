from django.conf import settings
from django.db import models

from campaign.core.fields import VersionedJSONField, new_key
from campaign.core.models import Campaign, CampaignRow


class Blueprint(CampaignRow):
    """What the wizard chose by itself, and may therefore choose again when the sides change."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="blueprint")
    # The key of the starting point. It alone is kept once the campaign has started.
    starting_point = models.CharField(max_length=40, blank=True)
    # The generator's options, or nothing for a map from elsewhere.
    recipe = VersionedJSONField(default=dict)
    deals_land = models.BooleanField(default=False)
    raises_armies = models.BooleanField(default=False)
    # The map as it was generated and the land as it was dealt. They reveal any later edit.
    map_digest = models.CharField(max_length=64, blank=True)
    land_digest = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return str(self.campaign)


class Job(models.Model):
    """A slow import. The upload is in the row, so deleting the row leaves nothing behind."""

    class Kind(models.TextChoices):
        GENERATE = "generate"
        PICTURE = "picture"
        INSPECT = "inspect"
        SHAPES = "shapes"
        CAMPAIGN = "campaign"

    class Status(models.TextChoices):
        WORKING = "working"
        ASKING = "asking"
        DONE = "done"
        FAILED = "failed"

    key = models.CharField(max_length=16, unique=True, default=new_key)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The campaign whose map this makes; None for a job that makes a whole campaign.
    campaign = models.OneToOneField(Campaign, models.CASCADE, null=True, related_name="map_job")
    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=8, choices=Status, default=Status.WORKING)
    language = models.CharField(max_length=8)
    upload = models.BinaryField(default=bytes)
    options = VersionedJSONField(default=dict)
    result = VersionedJSONField(default=dict)
    error = models.TextField(blank=True)
    percent = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    # When a worker last showed life. None until one takes the job.
    worked_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"

    @property
    def is_working(self) -> bool:
        return self.status == self.Status.WORKING
