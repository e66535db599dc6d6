from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from campaign.core.fields import new_key, new_secret
from campaign.core.models import Campaign, CampaignRow, Membership, Side

INVITATION_LIFE = timedelta(days=30)


def expiry() -> datetime:
    return timezone.now() + INVITATION_LIFE


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        live = self.filter(closed_at=None, expires_at__gt=timezone.now())
        return live.select_related("campaign", "side", "seat__user", "seat__side")


class Invitation(CampaignRow):
    """Whoever holds its link may take the place that it offers."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    token = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    address = models.EmailField(blank=True)
    role = models.CharField(max_length=10, choices=Membership.Role)
    side = models.ForeignKey(Side, models.CASCADE, null=True, related_name="+")
    # The seat that the newcomer takes over, in place of a new one.
    seat = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="offers")
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(default=expiry)
    # When it was revoked or used up.
    closed_at = models.DateTimeField(null=True)
    uses = models.PositiveIntegerField(default=0)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        """Enough of a link to tell it from the others, in the log too."""
        return self.address or f"/join/{self.token[:6]}…"

    def get_absolute_url(self) -> str:
        return reverse("people:join", args=[self.token])

    @property
    def is_for_one(self) -> bool:
        return bool(self.address or self.seat_id) or self.role == Membership.Role.MASTER

    @property
    def offered_side(self) -> Side | None:
        return self.seat.side if self.seat else self.side


class Application(CampaignRow):
    """A stranger asks for a seat, or a player with no side at war waits for one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="applications")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="applications")
    side = models.ForeignKey(Side, models.SET_NULL, null=True, related_name="+")
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    declined_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_application_each", fields=["campaign", "user"])
        ]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def is_from_new_member(self) -> bool:
        """Whether he has a seat already, and only waits to be given any side."""
        seats = Membership.objects.active().filter(campaign=self.campaign_id, user=self.user_id)
        return self.side_id is None and seats.filter(side=None).exists()


class FormerHolder(CampaignRow):
    """Who sat in a seat before it was taken over."""

    campaign_path = "seat__campaign"

    seat = models.ForeignKey(Membership, models.CASCADE, related_name="former_holders")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_seats")
    left_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.user)


class Absence(models.Model):
    """Days on which a person cannot play. Like his towns, they hold in all his campaigns."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="absences")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        ordering = ["first_day", "pk"]
        constraints = [
            models.CheckConstraint(
                name="absence_runs_forwards",
                condition=models.Q(first_day__lte=models.F("last_day")),
            )
        ]

    def __str__(self) -> str:
        first, last = self.first_day, self.last_day
        end = date_format(last, "j E" if last.year == timezone.localdate().year else "j E Y")
        if first == last:
            return end
        return f"{date_format(first, 'j E' if first.year == last.year else 'j E Y')} – {end}"


class Town(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="towns")
    name = models.CharField(max_length=60)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Contact(models.Model):
    """How a person chooses to be reached by his opponents, in his own words."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
