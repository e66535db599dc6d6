from hashlib import sha256

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.core.fields import VersionedJSONField, new_key
from campaign.core.models import Campaign, CampaignRow, Side
from campaign.rules.terrain import Terrain
from campaign.rules.words import LONGEST_NOTE

COINS = [MaxValueValidator(1_000_000)]

TERRAINS = [
    (Terrain.PLAINS.value, pgettext_lazy("terrain", "Plains")),
    (Terrain.FOREST.value, pgettext_lazy("terrain", "Forest")),
    (Terrain.HILLS.value, pgettext_lazy("terrain", "Hills")),
    (Terrain.MOUNTAINS.value, pgettext_lazy("terrain", "Mountains")),
    (Terrain.RIVER.value, pgettext_lazy("terrain", "River lands")),
    (Terrain.MARSH.value, pgettext_lazy("terrain", "Marsh")),
    (Terrain.DESERT.value, pgettext_lazy("terrain", "Desert")),
    (Terrain.TUNDRA.value, pgettext_lazy("terrain", "Tundra")),
]


class Atlas(CampaignRow):
    """The sheet that a campaign's provinces are drawn on."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="atlas")
    width = models.FloatField()
    height = models.FloatField()
    picture = models.FileField(upload_to="maps", blank=True)
    # Changes with the geography and the lists, which are cached under it.
    revision = models.CharField(max_length=16, default=new_key)

    def __str__(self) -> str:
        return str(self.campaign)

    @property
    def picture_version(self) -> str:
        """A value that changes with the picture, since each upload gets a new file name."""
        return sha256(str(self.picture).encode()).hexdigest()[:20]


class Province(CampaignRow):
    name_is_unique_in = ("campaign",)

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="provinces", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=100, default=new_key, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200)
    owner = models.ForeignKey(
        Side,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="provinces",
        verbose_name=_("owner"),
    )
    terrain = models.CharField(
        _("terrain"), max_length=12, choices=TERRAINS, default=Terrain.PLAINS.value
    )
    income = models.PositiveIntegerField(_("income"), default=0, validators=COINS)
    score = models.PositiveIntegerField(_("score"), default=1, validators=COINS)
    fort = models.BooleanField(_("fort"), default=False)
    capital = models.BooleanField(_("capital"), default=False)
    invasion = models.BooleanField(_("taken only by invasion"), default=False)
    note = models.TextField(
        _("note or scenario"),
        max_length=LONGEST_NOTE,
        blank=True,
        help_text=_("Everyone can read it, and it goes into the briefing of a battle here."),
    )
    borders = models.ManyToManyField("self", blank=True, verbose_name=_("borders"))
    # Those of the borders that cross water. They differ only in how they are drawn.
    sea_routes = models.ManyToManyField("self", blank=True, editable=False)
    x = models.FloatField(editable=False)
    y = models.FloatField(editable=False)
    shape = VersionedJSONField(default=list, editable=False)

    class Meta:
        verbose_name = _("province")
        verbose_name_plural = _("provinces")
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(name="one_province_per_key", fields=["campaign", "key"])
        ]

    def __str__(self) -> str:
        return self.name
