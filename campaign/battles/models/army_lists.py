from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.battles.models.battle import Party
from campaign.core.fields import VersionedJSONField, new_key
from campaign.core.models import CampaignRow, Membership
from campaign.readers import limits
from campaign.readers.lists.values import Reading, Unit, add_up


class StoredList(models.Model):
    """What was read from an army list. The file itself is not kept."""

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    game = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    total = models.FloatField(
        _("Total points"),
        null=True,
        validators=[MinValueValidator(0), MaxValueValidator(limits.LIST_POINTS)],
    )
    units = VersionedJSONField(default=list, editable=False)
    text = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name or gettext("Army list")

    @property
    def points(self) -> float | None:
        """The total, with no fraction if it is whole."""
        return None if self.total is None else add_up([self.total])

    @property
    def caption(self) -> str:
        return str(self) if self.total is None else f"{self} · {self.points}"

    @property
    def is_priced(self) -> bool:
        return any(unit["points"] is not None for unit in self.units)

    @property
    def units_total(self) -> float:
        return round(sum(float(unit["points"] or 0) for unit in self.units), 2)

    @property
    def reading(self) -> Reading:
        units = tuple(Unit(unit["name"], unit["points"]) for unit in self.units)
        return Reading(
            name=self.name, game=self.game, total=self.points, units=units, text=self.text
        )


class ArmyList(StoredList, CampaignRow):
    """The list that one player brings to one battle."""

    campaign_path = "party__battle__campaign"

    party = models.ForeignKey(
        Party, models.CASCADE, related_name="army_lists", verbose_name=_("party")
    )
    sender = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    # It stays his to erase when the seat changes hands.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Every party has sent a list, so the opponent may have read this one.
    is_shown = models.BooleanField(default=False)
    # Its sender could read the opponent's list beforehand.
    is_late = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("Army list")
        verbose_name_plural = _("Army lists")
        ordering = ["pk"]


class KeptList(StoredList):
    """A list that a person keeps for the battles of any campaign."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="kept_lists")

    class Meta:
        ordering = ["-pk"]
