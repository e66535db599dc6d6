from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.battles.models.battle import Party
from campaign.core.models import CampaignRow, name_of


class Note(CampaignRow):
    """A message to the opponent. Like a letter, it is never edited and outlives its author."""

    campaign_path = "party__battle__campaign"

    party = models.ForeignKey(Party, models.CASCADE, related_name="notes")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Stands in for the author in a campaign that was loaded from a file.
    former_name = models.CharField(max_length=150, blank=True, editable=False)
    body = models.TextField(_("battle message"))
    written_at = models.DateTimeField(_("written"), default=timezone.now)

    class Meta:
        verbose_name = _("battle message")
        verbose_name_plural = _("battle messages")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.body

    @property
    def author_name(self) -> str:
        return name_of(self.author, self.former_name)
