from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaign.core.fields import VersionedJSONField, new_key, new_secret
from campaign.core.models import Campaign, CampaignRow, Membership, Side
from campaign.notifications.message import worded
from campaign.notifications.topics import DAILY_TOPICS, ICONS, GroupTopic, Topic

ACCOUNT_CAUSE = "account-mail:"
DAILY_CAUSE = "daily-mail:"


class Bulletin(CampaignRow):
    """One message in every language, kept once for all who were told the very same thing."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    wordings = VersionedJSONField()

    def __str__(self) -> str:
        return str(worded(self.wordings)["subject"])


class NotificationQuerySet(models.QuerySet["Notification"]):
    def inbox_of(self, user: User | int) -> "NotificationQuerySet":
        """A replacement inherits what his seat was told as a player of its present side."""
        his = models.Q(reader=user) | models.Q(side=models.F("seat__side"))
        return self.filter(his, seat__user=user, seat__left_at=None)


class Notification(CampaignRow):
    """An item in the inbox of whoever holds the seat."""

    campaign_path = "seat__campaign"

    # A turn adds a row for every seat, and so rewrites a page for each in any index by person.
    # Here and in the outbox there is none that only a deletion would use.
    seat = models.ForeignKey(
        Membership, models.CASCADE, related_name="notifications", db_index=False
    )
    # Who held the seat at the time and, unless he was a master, for which side.
    reader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    side = models.ForeignKey(Side, models.SET_NULL, null=True, related_name="+")
    topic = models.CharField(_("topic"), max_length=16, choices=Topic)
    cause = models.CharField(max_length=200)
    bulletin = models.ForeignKey(Bulletin, models.CASCADE, related_name="notifications")
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    read_at = models.DateTimeField(null=True)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(name="one_cause_once", fields=["seat", "cause"])]
        indexes = [
            models.Index(name="unread_by_seat", fields=["seat"], condition=models.Q(read_at=None))
        ]

    def __str__(self) -> str:
        return str(self.message["subject"])

    @cached_property
    def message(self) -> dict[str, Any]:
        return worded(self.bulletin.wordings)

    @property
    def icon(self) -> str:
        return ICONS.get(self.topic, "bell")


class ChannelQuerySet(models.QuerySet["Channel"]):
    def working(self) -> "ChannelQuerySet":
        on = self.filter(off_at=None)
        return on if settings.TELEGRAM_TOKEN else on.exclude(kind=Channel.Kind.TELEGRAM)


class Channel(CampaignRow):
    """Where the outbox posts besides mail: a person's chat or browser, or a campaign's group."""

    class Kind(models.TextChoices):
        TELEGRAM = "telegram", "Telegram"
        DISCORD = "discord", "Discord"
        PUSH = "push", _("Browser")

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    kind = models.CharField(max_length=8, choices=Kind)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=80, blank=True)
    # Secrets, which only the transport reads.
    address = models.CharField(max_length=2000, blank=True)
    keys = VersionedJSONField(default=dict)
    language = models.CharField(max_length=8, blank=True)  # a group's
    muted = VersionedJSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    # In the future while it is being left in peace.
    free_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    error = models.CharField(max_length=300, blank=True)
    off_at = models.DateTimeField(null=True)

    objects = ChannelQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                name="channel_has_one_owner",
                condition=models.Q(campaign=None, user__isnull=False)
                | models.Q(user=None, campaign__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return " · ".join(filter(None, [self.get_kind_display(), self.name]))

    @property
    def page_url(self) -> str:
        return self._url("groups", "channels")

    @property
    def topics_url(self) -> str:
        return self._url("group_topics", "own_topics", self.key)

    @property
    def removal_url(self) -> str:
        return self._url("remove_group", "remove_own", self.key)

    def _url(self, groups: str, persons: str, *args: str) -> str:
        if self.campaign:
            return self.campaign.url(f"notifications:{groups}", *args)
        return reverse(f"notifications:{persons}", args=args)


class TicketQuerySet(models.QuerySet["Ticket"]):
    def open(self, now: datetime) -> "TicketQuerySet":
        return self.filter(expires_at__gt=now)


class Ticket(models.Model):
    """A one-time link to Telegram's bot: for this user's own chat, or for a master's group."""

    token = models.CharField(max_length=32, unique=True, default=new_secret)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    master = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=8)
    expires_at = models.DateTimeField()
    # The worker fills these in, so that no page waits for Telegram.
    bot = models.CharField(max_length=64, blank=True)
    error = models.CharField(max_length=300, blank=True)

    objects = TicketQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def url(self) -> str:
        return f"https://t.me/{self.bot}?start{'group' if self.master_id else ''}={self.token}"

    @property
    def command(self) -> str:
        return f"/start@{self.bot} {self.token}" if self.master_id else f"/start {self.token}"

    @property
    def state(self) -> str:
        """Changes with what its page shows."""
        return f"{self.expires_at.microsecond}-{bool(self.bot)}-{bool(self.error)}"


def publicity_fingerprint(campaign: Campaign) -> str:
    """Changes with what the public may learn. A post written under another one must not go."""
    delay = campaign.map_delay if campaign.publicity == Campaign.Publicity.DELAYED else ""
    # A post may name somebody who has since asked not to be named, or deleted his account.
    seats = Membership.objects.filter(campaign=campaign).order_by("pk")
    unnamed = seats.filter(models.Q(user=None) | models.Q(user__is_unnamed=True))
    return f"{campaign.publicity}:{delay}:{list(unnamed.values_list('pk', flat=True))}"


class MailQuerySet(models.QuerySet["Mail"]):
    def by_mail(self) -> "MailQuerySet":
        return self.filter(channel=None)

    def waiting(self) -> "MailQuerySet":
        """The backlog."""
        return self.filter(status=Mail.Status.WAITING)

    def due(self, now: datetime) -> "MailQuerySet":
        return self.waiting().filter(due_at__lte=now)

    def held(self) -> "MailQuerySet":
        return self.filter(status=Mail.Status.HELD)


class Mail(CampaignRow):
    """A row of the outbox: for a seat's holder, a bare address or a campaign's group."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("mail", "Waiting")
        SENT = "sent", pgettext_lazy("mail", "Sent")
        FAILED = "failed", pgettext_lazy("mail", "Failed")
        DROPPED = "dropped", pgettext_lazy("mail", "No longer wanted")
        HELD = "held", pgettext_lazy("mail", "Kept for the daily mail")
        GATHERED = "gathered", pgettext_lazy("mail", "In the daily mail")

    # Mail about an account belongs to no campaign.
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="+", verbose_name=_("campaign")
    )
    seat = models.ForeignKey(
        Membership, models.CASCADE, null=True, related_name="+", db_index=False
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    # With none, it goes by mail.
    channel = models.ForeignKey(
        Channel, models.CASCADE, null=True, related_name="+", db_index=False
    )
    address = models.CharField(max_length=320, blank=True)
    language = models.CharField(max_length=8, blank=True)
    topic = models.CharField(_("topic"), max_length=16, choices=Topic, blank=True)
    cause = models.CharField(max_length=200)
    # A seat is sent what its inbox got.
    bulletin = models.ForeignKey(Bulletin, models.CASCADE, null=True, related_name="mails")
    # For an address, in `language`. Erased once it is sent or dropped: it may hold a secret link.
    # A group's post has a bulletin, and keeps here its `publicity` and any `picture` to send.
    message = VersionedJSONField(null=True)
    # The secret of its link to unsubscribe.
    token = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(pgettext_lazy("mail", "attempts"), default=0)
    error = models.CharField(_("last error"), max_length=300, blank=True)

    objects = MailQuerySet.as_manager()

    class Meta:
        verbose_name = _("outgoing mail")
        verbose_name_plural = _("outbox")
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_mail_per_seat",
                fields=["cause", "seat"],
                condition=models.Q(channel=None),
            ),
            models.UniqueConstraint(
                name="one_post_per_channel",
                fields=["channel", "campaign", "cause"],
                condition=models.Q(channel__isnull=False),
            ),
            models.UniqueConstraint(
                name="one_mail_per_address",
                fields=["address", "cause"],
                condition=models.Q(seat=None, channel=None),
            ),
        ]
        indexes = [models.Index(name="mail_that_is_due", fields=["status", "due_at"])]

    def __str__(self) -> str:
        return gettext("Mail to %(reader)s") % {"reader": self.reader_text}

    @property
    def reader_text(self) -> str:
        if self.channel and self.user:
            return f"{self.user} · {self.channel.get_kind_display()}"
        return str(self.channel or self.user or self.address)

    @property
    def is_about_account(self) -> bool:
        return self.cause.startswith(ACCOUNT_CAUSE)

    @property
    def is_daily(self) -> bool:
        return self.cause.startswith(DAILY_CAUSE)

    @property
    def topics(self) -> tuple[str, ...]:
        """What its link to unsubscribe mutes."""
        return DAILY_TOPICS if self.is_daily else (self.topic,)

    @property
    def topic_text(self) -> str:
        if self.topic in GroupTopic.values:
            return str(GroupTopic(self.topic).label)
        if self.channel_id and not self.topic:
            return gettext("Greeting")
        return gettext("A master's daily mail") if self.is_daily else self.get_topic_display()

    def is_wanted(self) -> bool:
        """Whether it should still go, since much may have changed while it waited."""
        if self.campaign and not self.campaign.may_send_mail:
            return False
        seat, user = self.seat, self.user
        if seat and user and (seat.user_id != user.pk or seat.left_at or not user.is_active):
            return False
        if self.channel:
            written_under = (self.message or {}).get("publicity")
            if self.campaign and written_under not in (None, publicity_fingerprint(self.campaign)):
                return False
            return self.topic not in self.channel.muted
        if seat is None or user is None:
            muted = MutedAddress.objects.filter(address=self.address.lower())
            return self.is_about_account or not muted.exists()
        return bool(user.email) and not MutedTopic.objects.among([user.pk], self.topic)


class Courier(models.Model):
    """The right to talk to a service, in a row whose id is its job.

    One task holds it at a time, so a server that hangs ties up one thread and no more.
    """

    class Job(models.IntegerChoices):
        MAIL = 1
        TELEGRAM = 2
        DISCORD = 3
        PUSH = 4
        LISTENING = 5

    # In the future while a task holds the right, or while the server is being left in peace.
    free_at = models.DateTimeField()
    failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.free_at.isoformat()


class MutedTopicQuerySet(models.QuerySet["MutedTopic"]):
    def among(self, user_ids: Iterable[int | None], topic: str) -> set[int]:
        return set(self.filter(user__in=user_ids, topic=topic).values_list("user", flat=True))


class MutedTopic(models.Model):
    """A topic on which this user wants no mail. His inbox still gets it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=16, choices=Topic)

    objects = MutedTopicQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(name="muted_once", fields=["user", "topic"])]

    def __str__(self) -> str:
        return self.topic


class MutedAddress(models.Model):
    """An address, in lower case, whose owner wants no more invitations."""

    address = models.CharField(max_length=320, unique=True)

    def __str__(self) -> str:
        return self.address


class CalendarFeed(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_secret)
    # Calendar apps take a changed event only if its SEQUENCE has risen. This is the highest given,
    sequence = models.PositiveIntegerField(default=0)
    # and this holds each event's, with a digest of what it said, by its UID.
    events = VersionedJSONField(default=dict)

    def __str__(self) -> str:
        return str(self.user)
