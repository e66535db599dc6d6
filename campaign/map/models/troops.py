from collections.abc import Iterable
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import new_key
from campaign.core.models import Campaign, CampaignRow, Membership, Side
from campaign.map.models.land import COINS, Province
from campaign.rules import provinces as rules
from campaign.rules.schema import MAX_NUMBER

TARGET = [MaxValueValidator(20)]
USUAL = rules.Race()

UNIT_KINDS = [
    (rules.UnitKind.WARRIOR.value, _("Warrior")),
    (rules.UnitKind.HERO.value, _("Hero")),
    (rules.UnitKind.MONSTER.value, _("Monster")),
]


class Race(CampaignRow):
    """Each number is a target for a twenty-sided die (P4)."""

    name_is_unique_in = ("campaign",)

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="races", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=100, default=new_key, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200)
    stealth = models.PositiveSmallIntegerField(
        _("stealth"), default=USUAL.stealth, validators=TARGET
    )
    scouting = models.PositiveSmallIntegerField(
        _("scouting"), default=USUAL.scouting, validators=TARGET
    )
    march = models.PositiveSmallIntegerField(_("march"), default=USUAL.march, validators=TARGET)
    recovery = models.PositiveSmallIntegerField(
        _("recovery"), default=USUAL.recovery, validators=TARGET
    )

    class Meta:
        verbose_name = _("race")
        verbose_name_plural = _("races")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_race_per_key", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.name


class Unit(CampaignRow):
    name_is_unique_in = ("campaign", "race")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="units", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=100, default=new_key, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200)
    race = models.ForeignKey(
        Race, models.SET_NULL, null=True, blank=True, related_name="units", verbose_name=_("race")
    )
    kind = models.CharField(_("kind"), max_length=8, choices=UNIT_KINDS, default="warrior")
    cost = models.PositiveIntegerField(_("base cost"), validators=COINS)
    price = models.PositiveIntegerField(
        _("recruiting price"),
        null=True,
        blank=True,
        validators=COINS,
        help_text=_("The base cost, if left empty."),
    )

    class Meta:
        verbose_name = _("unit type")
        verbose_name_plural = _("unit types")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_unit_per_key", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.name


class Realm(CampaignRow):
    """What a side has in a province war besides land and troops."""

    campaign_path = "side__campaign"

    side = models.OneToOneField(Side, models.CASCADE, related_name="realm", verbose_name=_("side"))
    # A side in a war in points needs none.
    race = models.ForeignKey(
        Race, models.RESTRICT, null=True, related_name="realms", verbose_name=_("race")
    )
    treasury = models.PositiveBigIntegerField(
        _("treasury"), default=0, validators=[MaxValueValidator(10**12)]
    )

    class Meta:
        verbose_name = _("treasury")
        verbose_name_plural = _("treasuries")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.side)


class Army(CampaignRow):
    """The row outlives the army, so that old reports and a roll-back still have its name."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="armies", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=100, default=new_key, editable=False)
    side = models.ForeignKey(
        Side,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="armies",
        verbose_name=_("side"),
        help_text=_("Leave it empty for neutral troops."),
    )
    commander = models.ForeignKey(
        Membership, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # Counted within its side, so it says nothing of the others.
    number = models.PositiveIntegerField(default=0, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200, blank=True)
    province = models.ForeignKey(
        Province, models.CASCADE, related_name="armies", verbose_name=_("province")
    )
    # In a war in points (P50), in place of regiments.
    points = models.PositiveIntegerField(
        pgettext_lazy("of an army", "points"), default=0, validators=[MaxValueValidator(MAX_NUMBER)]
    )
    hidden = models.BooleanField(pgettext_lazy("army", "hidden"), default=False)
    # False once it is gone, and while it exists only on an order sheet.
    on_map = models.BooleanField(default=True, editable=False)

    class Meta:
        verbose_name = _("army")
        verbose_name_plural = _("armies")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_army_per_key", fields=["campaign", "key"])]
        indexes = [models.Index(fields=["campaign", "on_map"])]

    def __str__(self) -> str:
        return name_armies([(self.key, self.name, self.number)])[self.key]

    def save(self, **kwargs: Any) -> None:
        if not self.number:
            fellows = Army.objects.filter(campaign=self.campaign_id, side=self.side_id)
            self.number = (fellows.aggregate(last=models.Max("number"))["last"] or 0) + 1
        super().save(**kwargs)


def name_armies(rows: Iterable[tuple[str, str, int]]) -> dict[str, str]:
    """What to call each army, from its key, name and number."""
    numbered = gettext("Army %(number)s")
    return {key: name or numbered % {"number": number} for key, name, number in rows}


class Regiment(CampaignRow):
    campaign_path = "army__campaign"

    army = models.ForeignKey(Army, models.CASCADE, related_name="regiments", verbose_name=_("army"))
    key = models.CharField(max_length=100, default=new_key, editable=False)
    unit = models.ForeignKey(
        Unit, models.RESTRICT, related_name="regiments", verbose_name=_("unit type")
    )
    count = models.PositiveIntegerField(
        _("figures"), validators=[MinValueValidator(1), MaxValueValidator(rules.MOST_FIGURES)]
    )
    items = models.PositiveIntegerField(_("cost of magic items"), default=0, validators=COINS)

    class Meta:
        verbose_name = _("regiment")
        verbose_name_plural = _("regiments")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_regiment_per_key", fields=["army", "key"])]

    def __str__(self) -> str:
        return str(self.unit)
