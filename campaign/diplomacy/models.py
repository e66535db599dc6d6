from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import new_key
from campaign.core.models import Campaign, CampaignRow, Side, name_of

MOST_TURNS = 999
# Where there are no turns. Elsewhere an offer lasts through the turn after its own.
OFFER_LASTS = timedelta(days=14)


class Thread(CampaignRow):
    """A conversation. Its sides never change, so a reply's reader can read what it answers."""

    class Kind(models.TextChoices):
        DIPLOMACY = "diplomacy", _("Between sides")
        PRIVATE = "private", _("Between a side and the masters")
        ANNOUNCEMENT = "announcement", _("Announcement")
        ALLIES = "allies", _("Between allies")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="threads", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    kind = models.CharField(pgettext_lazy("of a letter", "kind"), max_length=12, choices=Kind)
    subject = models.CharField(_("subject"), max_length=120)
    sides = models.ManyToManyField(Side, related_name="threads")

    def __str__(self) -> str:
        return self.subject


class Words(CampaignRow):
    """What somebody wrote. It is never edited, and outlives his account and any roll-back."""

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Stands in for the author in a campaign that was loaded from a file.
    former_name = models.CharField(max_length=150, blank=True, editable=False)
    body = models.TextField(pgettext_lazy("of a letter", "text"), editable=False)
    turn_number = models.PositiveIntegerField(_("turn"), null=True)
    written_at = models.DateTimeField(pgettext_lazy("letter", "written"), default=timezone.now)

    class Meta:
        abstract = True

    @property
    def author_name(self) -> str:
        return name_of(self.author, self.former_name)


class Letter(Words):
    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("letter", "With the masters")
        DELIVERED = "delivered", pgettext_lazy("letter", "Delivered")
        RETURNED = "returned", pgettext_lazy("letter", "Returned")
        RECALLED = "recalled", pgettext_lazy("letter", "Never delivered")

    campaign_path = "thread__campaign"

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="letters")
    # None stands for the masters.
    sender = models.ForeignKey(Side, models.CASCADE, null=True, related_name="+")
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    delivered_at = models.DateTimeField(pgettext_lazy("letter", "delivered"), null=True)
    return_reason = models.CharField(_("why it was returned"), max_length=500, blank=True)

    class Meta:
        verbose_name = _("letter")
        verbose_name_plural = _("letters")
        constraints = [
            models.CheckConstraint(
                name="only_a_delivered_letter_has_arrived",
                condition=models.Q(status="delivered", delivered_at__isnull=False)
                | (~models.Q(status="delivered") & models.Q(delivered_at=None)),
            )
        ]

    def __str__(self) -> str:
        return self.thread.subject

    @property
    def sender_name(self) -> str:
        return self.sender.name if self.sender else gettext("The masters")

    @property
    def addressees(self) -> list[Side]:
        return [side for side in self.thread.sides.all() if side.pk != self.sender_id]

    @property
    def addressee_names(self) -> str:
        if self.thread.kind == Thread.Kind.ANNOUNCEMENT:
            return pgettext("addressees", "Everyone")
        if self.thread.kind == Thread.Kind.PRIVATE and self.sender_id:
            return gettext("The masters")
        return ", ".join(side.name for side in self.addressees)

    @property
    def route(self) -> str:
        return f"{self.sender_name} → {self.addressee_names}"


class Receipt(CampaignRow):
    """This user has read this letter. Nobody else is told so."""

    campaign_path = "letter__thread__campaign"

    letter = models.ForeignKey(Letter, models.CASCADE, related_name="receipts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="read_once", fields=["letter", "user"])]

    def __str__(self) -> str:
        return str(self.letter)


class Remark(Words):
    """A line in a side's council. Only that side's players read it."""

    campaign_path = "side__campaign"

    side = models.ForeignKey(Side, models.CASCADE, related_name="remarks")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.body


class PactKind(models.TextChoices):
    TRUCE = "truce", _("Truce")
    ALLIANCE = "alliance", _("Alliance")


class PactQuerySet(models.QuerySet["Pact"]):
    def of(self, side: Side) -> "PactQuerySet":
        return self.filter(models.Q(first=side) | models.Q(second=side))

    def with_sides(self) -> "PactQuerySet":
        return self.select_related("first", "second")


class Pact(CampaignRow):
    """A pact in force. `first` is the side whose key sorts first.

    In a campaign with turns this is part of the state, which only a turn's opening changes.
    """

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="pacts", verbose_name=_("campaign")
    )
    first = models.ForeignKey(Side, models.CASCADE, related_name="+", verbose_name=_("One side"))
    second = models.ForeignKey(
        Side, models.CASCADE, related_name="+", verbose_name=_("The other side")
    )
    kind = models.CharField(_("Pact"), max_length=8, choices=PactKind)
    since = models.PositiveIntegerField(_("at peace since turn"), default=1)
    until = models.PositiveIntegerField(_("Last turn"), null=True)
    is_fixed = models.BooleanField(_("Fixed by the masters"), default=False)
    # A denunciation is noted here only once the other side has learnt of it.
    first_denounced = models.BooleanField(_("denounced by the one"), default=False)
    second_denounced = models.BooleanField(_("denounced by the other"), default=False)

    objects = PactQuerySet.as_manager()

    class Meta:
        verbose_name = _("pact")
        verbose_name_plural = _("pacts")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_pact_a_pair", fields=["first", "second"]),
            models.CheckConstraint(
                name="a_pact_has_two_sides", condition=~models.Q(first=models.F("second"))
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.first}, {self.second}"

    def partner(self, side: Side) -> Side:
        return self.second if side.pk == self.first_id else self.first

    @property
    def denounced_by(self) -> list[Side]:
        marks = ((self.first, self.first_denounced), (self.second, self.second_denounced))
        return [side for side, has_denounced in marks if has_denounced]


class OfferQuerySet(models.QuerySet["Offer"]):
    def with_letters(self) -> "OfferQuerySet":
        return self.select_related("to", "letter__sender", "letter__thread")

    def open_in(self, campaign: Campaign) -> "OfferQuerySet":
        """The offers for which `Offer.status_in` says open."""
        if not campaign.is_under_way:
            return self.none()
        if campaign.turn:
            is_fresh = models.Q(letter__turn_number__gte=campaign.turn.number - 1)
        else:
            is_fresh = models.Q(letter__written_at__gt=timezone.now() - OFFER_LASTS)
        offers = self.filter(is_fresh, status=Offer.Status.OPEN, to__campaign=campaign)
        offers = offers.filter(to__is_out=False, letter__sender__is_out=False)
        return offers.exclude(letter__status=Letter.Status.RETURNED).with_letters()

    def delivered(self) -> "OfferQuerySet":
        return self.filter(letter__status=Letter.Status.DELIVERED)


class Offer(CampaignRow):
    """The terms that a letter carries. Lapsing is not stored, so a roll-back undoes it."""

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("offer", "Open")
        ACCEPTED = "accepted", pgettext_lazy("offer", "Accepted")
        DECLINED = "declined", pgettext_lazy("offer", "Declined")
        WITHDRAWN = "withdrawn", pgettext_lazy("offer", "Withdrawn")
        LAPSED = "lapsed", pgettext_lazy("offer", "Lapsed")
        UNDONE = "undone", pgettext_lazy("offer", "Undone by a roll-back")

    campaign_path = "to__campaign"

    letter = models.OneToOneField(Letter, models.CASCADE, related_name="offer")
    to = models.ForeignKey(Side, models.CASCADE, related_name="+")
    kind = models.CharField(_("Pact"), max_length=8, choices=PactKind)
    turns = models.PositiveIntegerField(_("For how many turns"), null=True)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    closed_in = models.PositiveIntegerField(_("answered in turn"), null=True)

    objects = OfferQuerySet.as_manager()

    class Meta:
        verbose_name = pgettext_lazy("of a pact", "offer")
        verbose_name_plural = pgettext_lazy("of pacts", "offers")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.letter)

    @property
    def sender(self) -> Side:
        assert self.letter.sender is not None
        return self.letter.sender

    def status_in(self, campaign: Campaign) -> "Offer.Status":
        if self.status != self.Status.OPEN:
            return self.Status(self.status)
        letter = self.letter
        if campaign.turn:
            is_fresh = (letter.turn_number or 0) >= campaign.turn.number - 1
        else:
            is_fresh = letter.written_at + OFFER_LASTS > timezone.now()
        is_void = letter.status == Letter.Status.RETURNED or self.to.is_out or self.sender.is_out
        is_open = campaign.is_under_way and is_fresh and not is_void
        return self.Status.OPEN if is_open else self.Status.LAPSED


class Deed(CampaignRow):
    """What was done about a pact in one turn, for the next turn's opening to carry out."""

    class Act(models.TextChoices):
        SIGN = "sign", _("Signed")
        DENOUNCE = "denounce", _("Denounced")
        DECREE = "decree", _("Made by a master")
        ANNUL = "annul", _("Ended by a master")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="deeds", verbose_name=_("campaign")
    )
    turn_number = models.PositiveIntegerField(_("turn"))
    act = models.CharField(_("what was done"), max_length=8, choices=Act)
    side = models.ForeignKey(Side, models.CASCADE, related_name="+", verbose_name=_("One side"))
    partner = models.ForeignKey(
        Side, models.CASCADE, related_name="+", verbose_name=_("The other side")
    )
    # The terms of a pact that is signed or made.
    kind = models.CharField(_("Pact"), max_length=8, choices=PactKind, blank=True)
    turns = models.PositiveIntegerField(_("For how many turns"), null=True)
    is_fixed = models.BooleanField(_("Fixed by the masters"), default=False)

    class Meta:
        verbose_name = _("change of a pact")
        verbose_name_plural = _("changes of pacts")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_deed_of_a_kind", fields=["turn_number", "side", "partner", "act"]
            ),
            models.CheckConstraint(
                name="a_deed_has_two_sides", condition=~models.Q(side=models.F("partner"))
            ),
            models.CheckConstraint(
                name="a_new_pact_has_a_kind",
                condition=models.Q(act__in=("denounce", "annul")) | ~models.Q(kind=""),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_act_display()}: {self.side}, {self.partner}"

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.side_id, self.partner_id))
