from datetime import time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField, new_key, new_secret
from campaign.core.models.base import CampaignRow

DAY = 24 * 60
LONGEST_PHASE_DAYS = 365
PHASE_LENGTH = [MinValueValidator(1), MaxValueValidator(LONGEST_PHASE_DAYS * DAY)]


def validate_time_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValidationError(
            gettext("There is no such time zone. Write it like Europe/Moscow.")
        ) from None


def weekdays() -> list[tuple[int, str]]:
    return [(number, str(name)) for number, name in WEEKDAYS.items()]


class Campaign(CampaignRow):
    class Status(models.TextChoices):
        SETUP = "setup", pgettext_lazy("campaign", "Being set up")
        RUNNING = "running", pgettext_lazy("campaign", "Running")
        PAUSED = "paused", pgettext_lazy("campaign", "Paused")
        ENDED = "ended", pgettext_lazy("campaign", "Ended")

    class Schedule(models.TextChoices):
        WEEKLY = "weekly", _("On set days of the week")
        INTERVAL = "interval", _("Each phase lasts a set time")
        MANUAL = "manual", _("By hand: a master moves the campaign on")

    class Overdue(models.TextChoices):
        WAIT = "wait", _("Wait for a master")
        CARRY = "carry", _("Carry it over to the next turn")
        DICE = "dice", _("Settle it by dice")
        ONCE = "once", _("Carry it over once, then settle it by dice")

    class Neutrals(models.TextChoices):
        UNSIDED = "unsided", _("A master, or a player without a side")
        ANYONE = "anyone", _("Also the players of sides that are not in the battle")
        SITE = "site", _("The site, by dice")
        FREE = "free", _("A player with no game this turn, or else dice")

    class Publicity(models.TextChoices):
        NOTHING = "nothing", pgettext_lazy("the public learns", "Nothing")
        RESULTS = "results", _("Results, without places or strengths")
        DELAYED = "delayed", _("Results, and the map as it was some turns ago")
        ALL = "all", pgettext_lazy("the public learns", "Everything")

    campaign_path = "pk"

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=120)
    description = models.TextField(_("description"), blank=True, max_length=4000)
    ruleset = models.CharField(_("rule system"), max_length=16, editable=False)
    rules = VersionedJSONField(_("house rules"), default=dict, editable=False)
    status = models.CharField(
        _("status"), max_length=8, choices=Status, default=Status.SETUP, editable=False
    )
    turn = models.ForeignKey(
        "core.Turn", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    schedule = models.CharField(
        _("schedule"), max_length=8, choices=Schedule, default=Schedule.WEEKLY
    )
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    orders_weekday = models.PositiveSmallIntegerField(
        _("orders close on"), choices=weekdays, default=2
    )
    orders_time = models.TimeField(_("orders close at"), default=time(21))
    battles_weekday = models.PositiveSmallIntegerField(
        _("reports are due on"), choices=weekdays, default=6
    )
    battles_time = models.TimeField(_("reports are due at"), default=time(23))
    orders_minutes = models.PositiveIntegerField(
        _("minutes for orders"), default=3 * DAY, validators=PHASE_LENGTH
    )
    battles_minutes = models.PositiveIntegerField(
        _("minutes for battles"), default=4 * DAY, validators=PHASE_LENGTH
    )

    resolve_when_ready = models.BooleanField(
        _("resolve early"),
        default=True,
        help_text=_("The orders are played as soon as every side has pressed Ready."),
    )
    own_ready = models.BooleanField(
        _("each player presses Ready"),
        default=False,
        help_text=_("Troops can have commanders, and one Ready does not speak for the whole side."),
    )
    approve_reports = models.BooleanField(
        _("masters approve reports"),
        default=False,
        help_text=_("A report that both players agree on still waits for a master."),
    )
    accept_proposals = models.BooleanField(
        _("accept the players' verdicts"),
        default=False,
        help_text=_("Where the masters would decide, a result that both players propose stands."),
    )
    overdue = models.CharField(
        _("an overdue battle"),
        max_length=8,
        choices=Overdue,
        default=Overdue.WAIT,
        help_text=_("What happens to a battle that has no report at its deadline."),
    )
    neutrals = models.CharField(
        _("who plays the neutrals"),
        max_length=8,
        choices=Neutrals,
        default=Neutrals.UNSIDED,
        help_text=_("Whoever plays them learns what they learn."),
    )
    answer_hours = models.PositiveSmallIntegerField(
        _("hours to accept a battle"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(14 * 24)],
        help_text=_(
            "A drawn player accepts or passes, and silence draws another. "
            "If nobody takes the battle, the site plays it."
        ),
    )
    bench_after_days = models.PositiveSmallIntegerField(
        _("days until an absent player is benched"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text=_("He must also have missed a turn or a battle. His next visit brings him back."),
    )
    has_friendlies = models.BooleanField(
        _("friendlies"),
        default=False,
        help_text=_("Players with no battle are offered a game, and any two can arrange one."),
    )
    friendly_coins = models.PositiveIntegerField(
        _("coins for a friendly"),
        default=0,
        validators=[MaxValueValidator(100_000)],
        help_text=_("Each player's side gets them with its next income, whoever wins."),
    )
    paid_friendlies = models.PositiveSmallIntegerField(
        _("paid friendlies a turn"),
        default=2,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_("A side's further friendlies in that turn earn nothing."),
    )
    masters_may_play = models.BooleanField(
        _("masters may take a side"),
        default=False,
        help_text=_("Everyone is told so, and another master rules on a playing master's battles."),
    )
    relay_at_once = models.BooleanField(
        _("pass letters on at once"),
        default=False,
        help_text=_("Letters do not wait for the masters, who still see them all."),
    )
    letters_wait_hours = models.PositiveSmallIntegerField(
        _("hours that a letter waits"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(30 * 24)],
        help_text=_("A letter that no master has dealt with by then passes on by itself."),
    )
    rulings_wait_days = models.PositiveSmallIntegerField(
        _("days that a battle waits for a master"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text=_(
            "Then dice settle a dispute, and an agreed report is judged as it stands. "
            "Meanwhile the turns go on."
        ),
    )
    masters_away_days = models.PositiveSmallIntegerField(
        _("days without a master"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text=_("Then the players are told, and the site's owner can make one a master."),
    )
    idle_turns = models.PositiveSmallIntegerField(
        _("missed turns until the site plays a side"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(50)],
        help_text=_(
            "Nobody waits for a side with no active player. After this many turns, or weeks in a "
            "league, the site plays it and offers it to others, until one of its players is back."
        ),
    )
    desk_wait_days = models.PositiveSmallIntegerField(
        _("days that a request waits"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text=_(
            "Then a player who waits for a side gets one, a stranger's application lapses, "
            "and a step that failed is tried again."
        ),
    )
    admits_unanswered = models.BooleanField(
        _("admit unanswered applicants"),
        default=False,
        help_text=_("Instead of lapsing, a stranger joins the side with the fewest players."),
    )
    takes_applications = models.BooleanField(
        _("accept applications"),
        default=False,
        help_text=_("The campaign is listed on the site, and anyone signed in may ask to join."),
    )
    sends_mail = models.BooleanField(
        _("send mail"),
        default=True,
        help_text=_("Turn this off for a live event. The site's inbox works either way."),
    )

    publicity = models.CharField(
        _("what the public learns"),
        max_length=8,
        choices=Publicity,
        default=Publicity.NOTHING,
        help_text=_(
            "Results come with their stories and photographs. What the rules hide from nobody, "
            "such as an open board, is shown with any choice but the first. "
            "When the campaign ends, everything is."
        ),
    )
    map_delay = models.PositiveSmallIntegerField(
        _("how many turns ago"),
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_("For the old map, which shows every army."),
    )
    has_public_page = models.BooleanField(
        _("public page"),
        default=False,
        help_text=_(
            "Anyone reads the gazette and standings without signing in, "
            "and the site's front page leads to them."
        ),
    )
    how_to_join = models.TextField(
        _("how to join"),
        blank=True,
        max_length=1000,
        help_text=_("Shown on the public page: where the club meets, or whom to write to."),
    )

    created_at = models.DateTimeField(auto_now_add=True)
    paused_at = models.DateTimeField(null=True, editable=False)
    paused_until = models.DateTimeField(null=True, editable=False)
    ended_at = models.DateTimeField(null=True, editable=False)
    # An archived campaign is paused or has ended. It sends nothing, and can only be read.
    archived_at = models.DateTimeField(null=True, editable=False)
    # When the campaign next needs looking at; the sweep finds it by this.
    due_at = models.DateTimeField(null=True, editable=False, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0, editable=False)
    set_aside_at = models.DateTimeField(null=True, editable=False)
    # An outage that has moved deadlines, until the worker has told the players of it.
    outage_since = models.DateTimeField(null=True, editable=False)
    grace_until = models.DateTimeField(null=True, editable=False)
    # Changes whenever open pages should reload. It is random, so it counts nothing.
    revision = models.CharField(max_length=16, default=new_key, editable=False)
    # Tests and bots set this to make every roll repeatable. No form does.
    supplied_seed = models.CharField(max_length=100, blank=True, editable=False)

    class Meta:
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("turns:home")

    def clean(self) -> None:
        # The setting is also the public notice that masters play.
        if self.pk and not self.masters_may_play and self.seats.masters().exclude(side=None):
            raise ValidationError(gettext("A master has a side. Take him off it first."))

    def url(self, route: str, *args: object) -> str:
        """The address of one of this campaign's pages."""
        return reverse(route, args=[self.key, *args])

    def new_seed(self, name: str) -> str:
        """The seed of a turn or of an invasion: secret, unless the campaign's was supplied."""
        return f"{self.supplied_seed}/{name}" if self.supplied_seed else new_secret()

    def owning_campaign(self) -> "Campaign":
        return self

    @property
    def is_in_setup(self) -> bool:
        return self.status == self.Status.SETUP

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_under_way(self) -> bool:
        """Started and not ended. A pause stops the clock, not the players."""
        return self.status in (self.Status.RUNNING, self.Status.PAUSED)

    @property
    def may_send_mail(self) -> bool:
        return self.sends_mail and not self.archived_at

    @property
    def has_ended(self) -> bool:
        return self.status == self.Status.ENDED


class Holiday(CampaignRow):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="holidays", verbose_name=_("campaign")
    )
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))

    class Meta:
        verbose_name = _("holiday")
        verbose_name_plural = _("holidays")
        ordering = ["first_day"]
        constraints = [
            models.CheckConstraint(
                name="holiday_runs_forwards",
                condition=models.Q(first_day__lte=models.F("last_day")),
                violation_error_message=_("The last day comes before the first."),
            )
        ]

    def __str__(self) -> str:
        return f"{self.first_day} – {self.last_day}"
