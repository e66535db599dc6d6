from collections.abc import Collection
from datetime import datetime

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import new_key
from campaign.core.heraldry import COLOURS, Emblem
from campaign.core.models.base import CampaignRow, name_of
from campaign.core.models.campaign import Campaign

# Views and reports are addressed to a side's key, or to one of these.
PUBLIC = "*public"
MASTERS = "*masters"


class Side(CampaignRow):
    name_is_unique_in = ("campaign",)

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="sides", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=64, default=new_key, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=80)
    colour = models.CharField(
        _("colour"),
        max_length=7,
        default=COLOURS[0],
        validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z", _("Write a colour like #2456b3."))],
    )
    emblem = models.CharField(_("emblem"), max_length=16, choices=Emblem, default=Emblem.CROWN)
    is_automated = models.BooleanField(
        _("played by the site"),
        default=False,
        help_text=_("While it has no player, the site gives its orders and reports by dice."),
    )
    # When the site began to play it for want of players. `forsaken_sides` says if it still does.
    forsaken_at = models.DateTimeField(null=True, editable=False)
    is_out = models.BooleanField(_("out of the war"), default=False, editable=False)
    has_won = models.BooleanField(_("has won"), default=False, editable=False)

    class Meta:
        verbose_name = _("side")
        verbose_name_plural = _("sides")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_side_per_key", fields=["campaign", "key"]),
            models.CheckConstraint(
                name="side_key_is_not_reserved",
                condition=~models.Q(key__in=[PUBLIC, MASTERS, "neutral"]),
            ),
        ]

    def __str__(self) -> str:
        return self.name


def seen_since(moment: models.F) -> models.Q:
    """The seats whose holders have acted, joined or visited since then. Compare `last_sign`."""
    seen = models.Q()
    for sign in ("acted_at", "joined_at", "user__seen_at", "user__last_login"):
        seen |= models.Q(**{f"{sign}__gte": moment})
    return seen


def _is_off_the_bench() -> models.Q:
    """A player whom the site benched is back once he is seen again, though `benched_at` stays."""
    has_returned = seen_since(models.F("benched_at"))
    return models.Q(benched_at=None) | models.Q(has_returned, is_benched_by_master=False)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> "MembershipQuerySet":
        return self.filter(left_at=None, user__isnull=False).select_related("user", "side")

    def present(self) -> "MembershipQuerySet":
        """The players and masters who are not benched: those who can be expected to play."""
        return self.active().exclude(role=Membership.Role.SPECTATOR).filter(_is_off_the_bench())

    def benched(self) -> "MembershipQuerySet":
        return self.active().exclude(pk__in=self.filter(_is_off_the_bench()).values("pk"))

    def for_naming(self, *also: str) -> "MembershipQuerySet":
        """With only the columns that a seat's name needs and `also`, and in no order."""
        columns = ["former_name", "user__name", "user__username", *also]
        return self.select_related("user").only(*columns).order_by()

    def masters(self) -> "MembershipQuerySet":
        return self.active().filter(role=Membership.Role.MASTER)


class Membership(CampaignRow):
    """A seat in a campaign. Battles and orders name the seat, so it can change hands."""

    class Role(models.TextChoices):
        MASTER = "master", _("Master")
        PLAYER = "player", _("Player")
        SPECTATOR = "spectator", _("Spectator")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="seats", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="seats",
        verbose_name=_("user"),
    )
    # Who held it in the file that the campaign was loaded from.
    former_name = models.CharField(max_length=150, blank=True, editable=False)
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.PLAYER)
    side = models.ForeignKey(
        Side, models.SET_NULL, null=True, blank=True, related_name="seats", verbose_name=_("side")
    )
    joined_at = models.DateTimeField(_("joined"), auto_now_add=True)
    left_at = models.DateTimeField(_("left"), null=True, editable=False)
    acted_at = models.DateTimeField(null=True, editable=False)
    # When he was last benched. `present()` and `benched()` say whether he still is.
    benched_at = models.DateTimeField(null=True, editable=False)
    is_benched_by_master = models.BooleanField(default=False, editable=False)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_seat_per_person",
                fields=["campaign", "user"],
                condition=models.Q(left_at=None),
            )
        ]

    def __str__(self) -> str:
        return name_of(self.user, self.former_name)

    @property
    def name_with_side(self) -> str:
        return f"{self} ({self.side})" if self.side else str(self)

    def clean(self) -> None:
        if self.side is None:
            return
        if self.role == self.Role.SPECTATOR:
            raise ValidationError({"side": gettext("A spectator has no side.")})
        if self.is_master and not self.side.campaign.masters_may_play:
            raise ValidationError({"side": gettext("In this campaign masters do not take sides.")})

    @property
    def is_master(self) -> bool:
        return self.role == self.Role.MASTER

    @property
    def last_sign(self) -> datetime:
        """When its holder last visited the site or acted in the campaign."""
        seen_at = self.user.last_seen if self.user else None
        return max(filter(None, [seen_at, self.acted_at, self.joined_at]))

    @property
    def is_benched(self) -> bool:
        if self.benched_at is None:
            return False
        return self.is_benched_by_master or self.last_sign < self.benched_at

    @property
    def audience(self) -> str:
        """Whose view this seat's player pages show. A master who plays stays under fog."""
        if self.side is not None:
            return self.side.key
        return MASTERS if self.is_master else PUBLIC

    @property
    def sight(self) -> str:
        """Whose views and reports he reads: the fog lifts for all when the campaign ends."""
        return MASTERS if self.campaign.has_ended else self.audience


def name_seats(rows: Collection[models.Model], *fields: str) -> None:
    """Fill these foreign keys with seats that are fit only to be named, in one narrow query."""
    ids = [(row, field, getattr(row, f"{field}_id")) for row in rows for field in fields]
    if not ids:
        return
    seats = Membership.objects.for_naming().in_bulk({pk for _row, _field, pk in ids})
    for row, field, pk in ids:
        setattr(row, field, seats.get(pk))
