from django.conf import settings
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField
from campaign.core.models.base import CampaignRow, name_of
from campaign.core.models.campaign import Campaign


class LogEntry(CampaignRow):
    """A master's act: who, what and why. It may hold secrets, so only masters read it."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="log", verbose_name=_("campaign")
    )
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("who"),
    )
    # Stands in for the actor in a campaign that was loaded from a file.
    former_name = models.CharField(max_length=150, blank=True, editable=False)
    # The site did it by itself, when a time limit ran out.
    is_sites = models.BooleanField(default=False, editable=False)
    # An untranslated text with slots, so that each reader gets it in his language.
    template = models.CharField(max_length=300)
    params = VersionedJSONField(default=dict)
    reason = models.TextField(_("reason"), blank=True)
    at = models.DateTimeField(_("time"), auto_now_add=True)

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return gettext(self.template) % dict(self.params)

    @property
    def actor_name(self) -> str:
        if self.is_sites:
            return gettext("The site")
        return name_of(self.actor, self.former_name)


class Heartbeat(models.Model):
    """The time of the last sweep, and of a web process's last sign of life, in a single row."""

    at = models.DateTimeField()
    served_at = models.DateTimeField(null=True)
    # The first sweep after a silence of days.
    resumed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.at.isoformat()


class Grace(CampaignRow):
    """How an outage moved deadlines, kept in case it was only the clock that had jumped."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    granted_at = models.DateTimeField()
    # Each deadline that was open, before and after, as ISO times.
    moves = VersionedJSONField()

    def __str__(self) -> str:
        return self.granted_at.isoformat()
