from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.core.models import CampaignRow, Side, Turn

MOST_AWARDED = 100_000


class ScoreAward(CampaignRow):
    """Score that a master gave a side, or took from it (P55). It is rolled back with its turn."""

    campaign_path = "side__campaign"

    side = models.ForeignKey(
        Side, models.CASCADE, related_name="score_awards", verbose_name=_("side")
    )
    turn = models.ForeignKey(
        Turn, models.CASCADE, null=True, related_name="score_awards", verbose_name=_("turn")
    )
    score = models.IntegerField(
        _("score"), validators=[MinValueValidator(-MOST_AWARDED), MaxValueValidator(MOST_AWARDED)]
    )
    reason = models.TextField(_("reason"))
    given_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("award of score")
        verbose_name_plural = _("awards of score")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.side}: {self.score:+}"
