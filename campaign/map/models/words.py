from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField
from campaign.core.models import Campaign, CampaignRow
from campaign.rules.words import LONGEST_BRIEFING, LONGEST_CLUB_RULES, LONGEST_GAME


class OwnWords(CampaignRow):
    """What a master writes about the game that his club plays. The long texts are Markdown."""

    campaign = models.OneToOneField(
        Campaign, models.CASCADE, related_name="own_words", verbose_name=_("campaign")
    )
    game = models.CharField(
        _("the game that you play"),
        max_length=LONGEST_GAME,
        blank=True,
        help_text=_("Its name heads every briefing."),
    )
    briefing = models.TextField(
        _("briefing for every battle"),
        max_length=LONGEST_BRIEFING,
        blank=True,
        help_text=_("The table, the deployment, the length of a game, and what counts as a win."),
    )
    club_rules = models.TextField(
        _("the club's own rules"),
        max_length=LONGEST_CLUB_RULES,
        blank=True,
        help_text=_("They come first on the Rules page."),
    )
    # A text for the briefings of battles on each terrain.
    terrains = VersionedJSONField(default=dict, editable=False)

    class Meta:
        verbose_name = _("game and briefing")
        verbose_name_plural = _("games and briefings")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.game or str(self.campaign)
