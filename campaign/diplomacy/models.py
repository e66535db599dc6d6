from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import new_key
from campaign.core.models import Campaign, CampaignRow, Side


class Thread(CampaignRow):
    """A conversation. Its sides never change, so a reply's reader can read what it answers."""

    class Kind(models.TextChoices):
        DIPLOMACY = "diplomacy", _("Between sides")
        PRIVATE = "private", _("Between a side and the masters")
        ANNOUNCEMENT = "announcement", _("Announcement")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="threads", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    kind = models.CharField(pgettext_lazy("of a letter", "kind"), max_length=12, choices=Kind)
    subject = models.CharField(_("subject"), max_length=120)
    sides = models.ManyToManyField(Side, related_name="threads")

    def __str__(self) -> str:
        return self.subject


class Words(CampaignRow):
    """What somebody wrote. It is never edited, and outlives his account and any roll-back."""

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Stands in for the author in a campaign that was loaded from a file.
    former_name = models.CharField(max_length=150, blank=True, editable=False)
    body = models.TextField(pgettext_lazy("of a letter", "text"), editable=False)
    turn_number = models.PositiveIntegerField(_("turn"), null=True)
    written_at = models.DateTimeField(pgettext_lazy("letter", "written"), default=timezone.now)

    class Meta:
        abstract = True

    @property
    def author_name(self) -> str:
        return str(self.author or self.former_name or gettext("A former member"))


class Letter(Words):
    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("letter", "With the masters")
        DELIVERED = "delivered", pgettext_lazy("letter", "Delivered")
        RETURNED = "returned", pgettext_lazy("letter", "Returned")

    campaign_path = "thread__campaign"

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="letters")
    # None stands for the masters.
    sender = models.ForeignKey(Side, models.CASCADE, null=True, related_name="+")
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    delivered_at = models.DateTimeField(pgettext_lazy("letter", "delivered"), null=True)
    return_reason = models.CharField(_("why it was returned"), max_length=500, blank=True)

    class Meta:
        verbose_name = _("letter")
        verbose_name_plural = _("letters")
        constraints = [
            models.CheckConstraint(
                name="only_a_delivered_letter_has_arrived",
                condition=models.Q(status="delivered", delivered_at__isnull=False)
                | (~models.Q(status="delivered") & models.Q(delivered_at=None)),
            )
        ]

    def __str__(self) -> str:
        return self.thread.subject

    @property
    def sender_name(self) -> str:
        return self.sender.name if self.sender else gettext("The masters")

    @property
    def addressees(self) -> list[Side]:
        return [side for side in self.thread.sides.all() if side.pk != self.sender_id]

    @property
    def addressee_names(self) -> str:
        if self.thread.kind == Thread.Kind.ANNOUNCEMENT:
            return pgettext("addressees", "Everyone")
        if self.thread.kind == Thread.Kind.PRIVATE and self.sender_id:
            return gettext("The masters")
        return ", ".join(side.name for side in self.addressees)

    @property
    def route(self) -> str:
        return f"{self.sender_name} → {self.addressee_names}"


class Receipt(CampaignRow):
    """This user has read this letter. Nobody else is told so."""

    campaign_path = "letter__thread__campaign"

    letter = models.ForeignKey(Letter, models.CASCADE, related_name="receipts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="read_once", fields=["letter", "user"])]

    def __str__(self) -> str:
        return str(self.letter)


class Remark(Words):
    """A line in a side's council. Only that side's players read it."""

    campaign_path = "side__campaign"

    side = models.ForeignKey(Side, models.CASCADE, related_name="remarks")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.body
