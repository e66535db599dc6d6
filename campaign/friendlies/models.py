from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.battles.models import Battle
from campaign.core.fields import new_key
from campaign.core.models import Campaign, CampaignRow, Membership, Side


class FriendlyQuerySet(models.QuerySet["Friendly"]):
    def proposed(self) -> "FriendlyQuerySet":
        return self.filter(status=Friendly.Status.PROPOSED)

    def of(self, seat: Membership) -> "FriendlyQuerySet":
        return self.filter(models.Q(host=seat) | models.Q(guest=seat))

    def live_in(self, campaign: Campaign) -> "FriendlyQuerySet":
        """Those that wait for an answer, or whose battle is open."""
        # Each half names the campaign, so that an index finds it without reading the past.
        is_proposed = models.Q(campaign=campaign, status=Friendly.Status.PROPOSED)
        return self.filter(is_proposed | models.Q(battle__in=campaign.battles.open()))

    def with_people(self) -> "FriendlyQuerySet":
        return self.select_related("host__user", "host__side", "guest__user", "guest__side")


class Friendly(CampaignRow):
    """A game outside the war, proposed by its host or by the site. Once agreed, it has a battle."""

    class Status(models.TextChoices):
        PROPOSED = "proposed", _("Proposed")
        AGREED = "agreed", _("Agreed")
        OFF = "off", _("Called off")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="friendlies", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    # The turn or the week in which it was proposed: see `rounds`.
    round = models.CharField(max_length=16, blank=True, editable=False)
    is_offer = models.BooleanField(_("offered by the site"), default=False)
    host = models.ForeignKey(Membership, models.CASCADE, related_name="+", verbose_name=_("player"))
    guest = models.ForeignKey(
        Membership, models.CASCADE, related_name="+", verbose_name=_("opponent")
    )
    # None until he answers.
    host_agrees = models.BooleanField(null=True, editable=False)
    guest_agrees = models.BooleanField(null=True, editable=False)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.PROPOSED)
    proposed_at = models.DateTimeField(editable=False)
    # When it is off if it still waits for an answer. Its battle has a deadline of its own.
    lapses_at = models.DateTimeField(null=True, editable=False)
    battle = models.OneToOneField(
        Battle, models.CASCADE, null=True, related_name="friendly", editable=False
    )

    objects = FriendlyQuerySet.as_manager()

    class Meta:
        verbose_name = _("friendly")
        verbose_name_plural = _("friendlies")
        ordering = ["pk"]
        indexes = [
            models.Index(name="friendlies_by_round", fields=["campaign", "round"]),
            models.Index(name="friendlies_by_status", fields=["campaign", "status"]),
        ]

    def __str__(self) -> str:
        return f"{self.host} – {self.guest}"

    def opponent_of(self, seat: Membership) -> Membership:
        return self.guest if seat.pk == self.host_id else self.host

    def answer_of(self, seat: Membership) -> bool | None:
        return self.host_agrees if seat.pk == self.host_id else self.guest_agrees


class Prize(CampaignRow):
    """Coins that a friendly earned a side or, below zero, that are taken back."""

    campaign_path = "friendly__campaign"

    friendly = models.ForeignKey(Friendly, models.CASCADE, related_name="prizes")
    side = models.ForeignKey(Side, models.CASCADE, related_name="+")
    coins = models.IntegerField()
    # The turn whose aftermath pays it. It is a number, so that a replayed turn pays it again.
    turn_number = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.side}: {self.coins}"
