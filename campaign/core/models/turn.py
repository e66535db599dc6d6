from datetime import datetime

from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField, new_key, new_secret
from campaign.core.models.base import CampaignRow
from campaign.core.models.campaign import Campaign
from campaign.rules.dice import Dice, seed_hash


class TurnQuerySet(models.QuerySet["Turn"]):
    def standing(self) -> "TurnQuerySet":
        """The turns that no roll-back has superseded."""
        return self.filter(superseded_at=None)

    def played(self) -> "TurnQuerySet":
        """The standing turns whose movement has been resolved."""
        return self.standing().exclude(phase=Turn.Phase.ORDERS)


class Turn(CampaignRow):
    class Phase(models.TextChoices):
        ORDERS = "orders", _("Orders")
        BATTLES = "battles", _("Battles")
        CLOSED = "closed", pgettext_lazy("turn", "Closed")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="turns", verbose_name=_("campaign")
    )
    # Forms name a turn by this, since a roll-back opens another turn of the same number.
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    number = models.PositiveIntegerField(_("number"))
    phase = models.CharField(_("phase"), max_length=8, choices=Phase, default=Phase.ORDERS)
    seed = models.CharField(max_length=200, default=new_secret, editable=False)
    opened_at = models.DateTimeField(_("opened"))
    orders_due = models.DateTimeField(_("orders are due"), null=True, blank=True)
    moved_at = models.DateTimeField(_("movement was resolved"), null=True, blank=True)
    battles_due = models.DateTimeField(_("reports are due"), null=True, blank=True)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True)
    superseded_at = models.DateTimeField(_("rolled back"), null=True, blank=True)

    objects = TurnQuerySet.as_manager()

    class Meta:
        verbose_name = _("turn")
        verbose_name_plural = _("turns")
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_standing_turn_per_number",
                fields=["campaign", "number"],
                condition=models.Q(superseded_at=None),
            )
        ]

    def __str__(self) -> str:
        return gettext("Turn %(number)s") % {"number": self.number}

    @property
    def dice(self) -> Dice:
        return Dice(self.seed)

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.seed)

    @property
    def deadline(self) -> datetime | None:
        if self.phase == self.Phase.ORDERS:
            return self.orders_due
        return self.battles_due if self.phase == self.Phase.BATTLES else None


class Step(CampaignRow):
    """One call of the rules. With its turn's seed, its input alone gives its output again."""

    class Kind(models.TextChoices):
        OPEN = "open", _("Opening position")
        MOVE = "move", _("Movement")
        CLOSE = "close", _("Aftermath")

    campaign_path = "turn__campaign"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="steps", verbose_name=_("turn"))
    kind = models.CharField(_("step"), max_length=8, choices=Kind)
    # The state that the step began from, and the orders or reports that it was given.
    before = VersionedJSONField(null=True)
    given = VersionedJSONField(null=True)
    after = VersionedJSONField()
    progress = VersionedJSONField(null=True)
    taken_at = models.DateTimeField(_("time"), auto_now_add=True)

    class Meta:
        verbose_name = _("step")
        verbose_name_plural = _("steps")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="a_step_runs_once", fields=["turn", "kind"])]

    def __str__(self) -> str:
        return self.get_kind_display()


class View(CampaignRow):
    """The position as one audience knows it in one phase of a turn."""

    campaign_path = "turn__campaign"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="views")
    phase = models.CharField(max_length=8, choices=Turn.Phase)
    audience = models.CharField(max_length=64)
    data = VersionedJSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_view_each", fields=["turn", "phase", "audience"])
        ]

    def __str__(self) -> str:
        return f"{self.audience}: {self.phase}"


class Report(CampaignRow):
    """The events of one step that one audience may know of."""

    campaign_path = "step__turn__campaign"

    step = models.ForeignKey(Step, models.CASCADE, related_name="reports")
    audience = models.CharField(max_length=64)
    events = VersionedJSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_report_each", fields=["step", "audience"])]

    def __str__(self) -> str:
        return self.audience


class Tally(CampaignRow):
    """A few numbers from one view, so that a chart never has to read the views themselves."""

    campaign_path = "turn__campaign"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="tallies")
    # How many turns had been played out: one less than the turn's number, until it has closed.
    played = models.PositiveIntegerField()
    audience = models.CharField(max_length=64)
    figures = VersionedJSONField()

    class Meta:
        app_label = "history"  # which draws the charts, and whose table it is in exports
        constraints = [
            models.UniqueConstraint(name="one_tally_each", fields=["turn", "audience", "played"])
        ]

    def __str__(self) -> str:
        return f"{self.audience}: {self.played}"
