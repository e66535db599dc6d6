from datetime import datetime

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField, new_key
from campaign.core.models import Campaign, CampaignRow, Side, Turn
from campaign.map.models.score import MOST_AWARDED


class Issue(CampaignRow):
    """One issue of the gazette. Its news is read from the records, as far as the reader may."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="issues", verbose_name=_("campaign")
    )
    # A turn's issue has the turn's number, and goes when the turn is rolled back.
    turn = models.OneToOneField(
        Turn, models.CASCADE, null=True, related_name="issue", verbose_name=_("turn")
    )
    number = models.PositiveIntegerField(_("number"))
    headline = models.CharField(_("headline"), max_length=120, blank=True)
    words = models.TextField(_("a word from the masters"), max_length=2000, blank=True)
    begun_at = models.DateTimeField(default=timezone.now, editable=False)
    # Empty while it only holds the masters' words for the issue to come.
    out_at = models.DateTimeField(pgettext_lazy("an issue", "came out"), null=True)
    # The position in a campaign without turns, which stores no views.
    snapshot = VersionedJSONField(null=True, editable=False)

    # When the issue before it came out, which `issues_of` fills in.
    since: datetime | None = None

    class Meta:
        verbose_name = _("issue of the gazette")
        verbose_name_plural = _("issues of the gazette")
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_issue_per_number",
                fields=["campaign", "number"],
                condition=models.Q(turn=None),
            )
        ]

    def __str__(self) -> str:
        text = gettext("Turn %(number)s") if self.turn_id else gettext("Issue %(number)s")
        return text % {"number": self.number}

    def get_absolute_url(self) -> str:
        return self.campaign.url("gazette:issue", self.number)


class Honour(CampaignRow):
    """A title that a master gave a side, or a title and points that he gave a player.

    A side's points are `map.ScoreAward`, which the rules count. A roll-back undoes both.
    """

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="honours", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    turn = models.ForeignKey(
        Turn, models.CASCADE, null=True, related_name="+", verbose_name=_("turn")
    )
    side = models.ForeignKey(
        Side, models.CASCADE, null=True, related_name="+", verbose_name=_("side")
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="honours",
        verbose_name=_("player"),
    )
    # His name in the file that the campaign was loaded from.
    former_name = models.CharField(max_length=150, blank=True, editable=False)
    title = models.CharField(pgettext_lazy("an honour", "title"), max_length=60, blank=True)
    points = models.IntegerField(
        pgettext_lazy("of score", "points"),
        default=0,
        validators=[MinValueValidator(-MOST_AWARDED), MaxValueValidator(MOST_AWARDED)],
    )
    reason = models.TextField(_("reason"))
    given_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("honour")
        verbose_name_plural = _("honours")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title or f"{self.points:+}"
