"""The true position as rows that masters can edit."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField, new_key, new_secret
from campaign.core.models import Campaign, CampaignRow, Membership, Side, Turn
from campaign.rules.grid.schema import MAX_SIZE
from campaign.rules.grid.terms import MAX_MORALE, MIN_MORALE, RANK_NAMES

SIZE = [MinValueValidator(1), MaxValueValidator(MAX_SIZE)]


def ranks() -> list[tuple[str, str]]:
    return [(rank.value, gettext(name)) for rank, name in RANK_NAMES.items()]


class Board(CampaignRow):
    campaign = models.OneToOneField(
        Campaign, models.CASCADE, related_name="grid_board", verbose_name=_("campaign")
    )
    width = models.PositiveSmallIntegerField(_("columns"), default=10, validators=SIZE)
    height = models.PositiveSmallIntegerField(_("rows"), default=8, validators=SIZE)
    blocked = VersionedJSONField(default=list, editable=False)
    terrain = VersionedJSONField(default=dict, editable=False)
    # The engine's own count of turns, and the battles that it has yet to settle.
    turn = models.PositiveIntegerField(default=1, editable=False)
    battles = VersionedJSONField(default=list, editable=False)

    class Meta:
        verbose_name = _("board")
        verbose_name_plural = _("boards")

    def __str__(self) -> str:
        return f"{self.width} × {self.height}"


class Piece(CampaignRow):
    key = models.CharField(max_length=100, default=new_key, editable=False)
    x = models.PositiveSmallIntegerField("x", help_text=_("Column A is 0."))
    y = models.PositiveSmallIntegerField("y", help_text=_("The top row is 0."))

    class Meta:
        abstract = True


class Fort(Piece):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="grid_forts", verbose_name=_("campaign")
    )
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200, blank=True)
    owner = models.ForeignKey(
        Side, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("side")
    )
    sieges = VersionedJSONField(default=dict, editable=False)

    class Meta:
        verbose_name = _("fortification")
        verbose_name_plural = _("fortifications")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_fort_per_key", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.name or gettext("Fortification")


class Squad(Piece):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="squads", verbose_name=_("campaign")
    )
    # A scenario's key may be any text, so URLs use this.
    slug = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200)
    side = models.ForeignKey(Side, models.CASCADE, related_name="squads", verbose_name=_("side"))
    player = models.ForeignKey(
        Membership,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="squads",
        verbose_name=_("led by"),
    )
    rank = models.CharField(_("officer"), max_length=12, choices=ranks, blank=True)
    officer_name = models.CharField(_("the officer's name"), max_length=200, blank=True)
    morale = models.SmallIntegerField(
        _("morale"),
        default=0,
        validators=[MinValueValidator(MIN_MORALE), MaxValueValidator(MAX_MORALE)],
    )
    standard = models.BooleanField(_("standard-bearer"), default=True)
    bearer_name = models.CharField(_("the standard-bearer's name"), max_length=200, blank=True)
    virtual = models.PositiveIntegerField(_("virtual fighters"), default=0)
    wins = models.PositiveIntegerField(_("victories towards the next rank"), default=0)
    army = models.CharField(max_length=100, blank=True, editable=False)
    favoured = models.BooleanField(default=False, editable=False)
    # The row outlives the squad, for its log and for a roll-back.
    is_gone = models.BooleanField(_("off the board"), default=False, editable=False)

    class Meta:
        verbose_name = _("squad")
        verbose_name_plural = _("squads")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_squad_per_key", fields=["campaign", "key"])
        ]

    def __str__(self) -> str:
        return self.name or self.key


class Soldier(CampaignRow):
    campaign_path = "squad__campaign"

    squad = models.ForeignKey(Squad, models.CASCADE, related_name="soldiers")
    name = models.CharField(_("name"), max_length=200, blank=True)
    hits = models.PositiveIntegerField(_("hits"), default=3, validators=[MinValueValidator(1)])

    class Meta:
        verbose_name = _("soldier")
        verbose_name_plural = _("soldiers")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or gettext("Soldier")


class Grant(CampaignRow):
    """The events of what a master did outside a turn's steps, for the squads' logs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="grid_grants")
    turn = models.ForeignKey(Turn, models.CASCADE, null=True, related_name="+")
    events = VersionedJSONField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.at)


class Card(CampaignRow):
    """A printed link that signs in an account made for it alone. Revoking deletes the row."""

    campaign_path = "squad__campaign"

    squad = models.OneToOneField(Squad, models.CASCADE, related_name="card")
    token = models.CharField(max_length=32, unique=True, default=new_secret)
    # Both are kept, since a seat can change hands and the card must not follow it.
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seat = models.OneToOneField(Membership, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.squad)
