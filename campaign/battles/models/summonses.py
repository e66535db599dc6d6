from django.db import models

from campaign.battles.models.battle import Party
from campaign.core.models import CampaignRow, Membership


class SummonsQuerySet(models.QuerySet["Summons"]):
    def waiting(self) -> "SummonsQuerySet":
        return self.filter(answer=Summons.Answer.WAITING)

    def running(self) -> "SummonsQuerySet":
        """Those whose time to answer is being counted."""
        return self.waiting().filter(answer_by__isnull=False)


class Summons(CampaignRow):
    """A drawn player is asked whether he will play. It stays after he has been replaced."""

    class Answer(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        PASSED = "passed"
        SILENT = "silent"

    campaign_path = "party__battle__campaign"

    party = models.ForeignKey(Party, models.CASCADE, related_name="summonses")
    seat = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=8, choices=Answer, default=Answer.WAITING)
    drawn_at = models.DateTimeField()
    # None while his party is unaware of the battle, and once an answer no longer matters.
    answer_by = models.DateTimeField(null=True)

    objects = SummonsQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_summons_each", fields=["party", "seat"])]
        indexes = [
            models.Index(
                name="running_summonses",
                fields=["answer"],
                condition=models.Q(answer_by__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.seat}: {self.answer}"
