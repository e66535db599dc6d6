from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField, new_key
from campaign.core.models import CampaignRow, Membership, Side, Turn


class Sheet(CampaignRow):
    """One side's orders for one turn, shared by its players."""

    campaign_path = "turn__campaign"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="sheets", verbose_name=_("turn"))
    side = models.ForeignKey(Side, models.CASCADE, related_name="sheets", verbose_name=_("side"))
    is_ready = models.BooleanField(_("ready"), default=False)
    ready_by = models.ForeignKey(
        Membership, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # Those who are ready for their own part. `is_ready` speaks for the whole side.
    ready_seats = models.ManyToManyField(Membership, editable=False, related_name="+")
    # Changes with anything on the sheet, so that teammates' open pages can follow it.
    revision = models.CharField(max_length=16, default=new_key, editable=False)

    # Not stored: the seat for which `actions.writing` opened the sheet.
    writer: Membership | None = None

    class Meta:
        verbose_name = _("order sheet")
        verbose_name_plural = _("order sheets")
        constraints = [models.UniqueConstraint(name="one_sheet_each", fields=["turn", "side"])]

    def __str__(self) -> str:
        return f"{self.side}: {self.turn}"


class Line(CampaignRow):
    """What a line of a sheet says, and who wrote it.

    Each rule system has its own kinds of line, and its own `data` for each. `subject` is the key
    of what the line is about, such as an army or a squad.
    """

    campaign_path = "sheet__turn__campaign"

    kind = models.CharField(max_length=8)
    subject = models.CharField(max_length=100)
    data = VersionedJSONField()
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class Entry(Line):
    """A line that stands on the sheet, and will be played."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="entries")
    # Changes with the line, so that nobody overwrites one that he has not seen.
    revision = models.CharField(max_length=16, default=new_key)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_entry_each", fields=["sheet", "kind", "subject"])
        ]


class Trace(Line):
    """A line that someone other than its author replaced or undid, kept for the author to see."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="traces")
    is_replaced = models.BooleanField(default=False)
    removed_by = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    removed_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
