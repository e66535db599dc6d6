from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField, new_key
from campaign.core.models import Campaign, CampaignRow, Membership, Side, Turn, name_of


class BattleQuerySet(models.QuerySet["Battle"]):
    def open(self) -> "BattleQuerySet":
        return self.filter(status__in=Battle.OPEN)

    def friendlies(self) -> "BattleQuerySet":
        return self.filter(kind=Battle.FRIENDLY)

    def of_the_war(self) -> "BattleQuerySet":
        return self.exclude(kind=Battle.FRIENDLY)

    def standing(self) -> "BattleQuerySet":
        """The battles that no roll-back has superseded."""
        return self.filter(turn__superseded_at=None)

    def recent_in(self, turn: Turn) -> "BattleQuerySet":
        """The open battles, and those opened or settled in this turn or the last."""
        turns = Turn.objects.standing().filter(
            campaign=turn.campaign_id, number__gte=turn.number - 1
        )
        since = turns.values("opened_at")[:1]
        return self.filter(
            models.Q(status__in=Battle.OPEN)
            | models.Q(opened_at__gte=since)
            | models.Q(settled_at__gte=since)
        )

    def played_earlier(self, turn: Turn) -> "BattleQuerySet":
        """Those that were carried into this turn with a report, and so are no game to play."""
        reported = Party.objects.filter(
            battle__turn__in=turn.campaign.turns.standing().filter(number=turn.number - 1),
            battle__status=Battle.Status.CARRIED,
            report__isnull=False,
        )
        return self.filter(turn=turn, subject__in=reported.values("battle__subject"))

    def counted(self) -> "BattleQuerySet":
        """The battles whose results stand."""
        return self.standing().filter(status=Battle.Status.SETTLED)

    def cancel(self) -> None:
        parties = (party for battle in self.open().with_parties() for party in battle.parties.all())
        Appearance.objects.note([party for party in parties if not party.appearances.all()])
        self.update(status=Battle.Status.CANCELLED, is_overdue=False)

    def with_parties(self) -> "BattleQuerySet":
        parties = Party.objects.select_related("side")
        players = Membership.objects.select_related("user")
        appearances = Appearance.objects.select_related("user")
        return self.select_related("campaign", "turn").prefetch_related(
            models.Prefetch("parties", parties),
            models.Prefetch("parties__players", players),
            models.Prefetch("parties__appearances", appearances),
        )

    def known_to(self, seat: Membership) -> "BattleQuerySet":
        """The battles of this seat's side, and those that he plays for another party."""
        his = models.Q(players=seat)
        if seat.side_id:
            his |= models.Q(side=seat.side_id)
        parties = Party.objects.filter(his, battle=models.OuterRef("pk"), is_unaware=False)
        return self.filter(models.Exists(parties))


class Battle(CampaignRow):
    """Who fights, who plays, and how far the report has got. Its kind supplies all the rest."""

    class Status(models.TextChoices):
        PREPARING = "preparing", pgettext_lazy("battle", "Being prepared")
        FIGHTING = "fighting", pgettext_lazy("battle", "To be played")
        CONFIRMING = "confirming", pgettext_lazy("battle", "To be confirmed")
        DISPUTED = "disputed", pgettext_lazy("battle", "Disputed")
        REFERRED = "referred", pgettext_lazy("battle", "With the masters")
        SETTLED = "settled", pgettext_lazy("battle", "Settled")
        CARRIED = "carried", pgettext_lazy("battle", "Carried over")
        CANCELLED = "cancelled", pgettext_lazy("battle", "Not fought")

    class SettledBy(models.TextChoices):
        PLAYERS = "players", _("The players agreed on the report.")
        SILENCE = "silence", _("Nobody disputed the report in time.")
        MASTER = "master", _("A master ruled on it.")
        DICE = "dice", _("It was settled by dice.")
        SITE = "site", _("No master ruled in time, so the site judged the report.")

    class Result(models.TextChoices):
        DRAW = "draw"
        TACTICAL = "tactical"
        VICTORY = "victory"
        ROUT = "rout"

    # The kind of a game that two players chose for themselves. It belongs to no turn.
    FRIENDLY = "friendly"
    OPEN = (Status.PREPARING, Status.FIGHTING, Status.CONFIRMING, Status.DISPUTED, Status.REFERRED)
    UNFOUGHT = (Status.CARRIED, Status.CANCELLED)

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="battles", verbose_name=_("campaign")
    )
    turn = models.ForeignKey(
        Turn, models.CASCADE, null=True, related_name="battles", verbose_name=_("turn")
    )
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    kind = models.CharField(max_length=16, editable=False)
    # The ruleset's own id for the battle, such as the key of a province.
    subject = models.CharField(max_length=100, editable=False)
    place = models.CharField(_("place"), max_length=200)
    status = models.CharField(_("status"), max_length=10, choices=Status, db_index=True)
    # Changes with the reports, so that nobody confirms one that he has not seen.
    revision = models.CharField(max_length=16, default=new_key, editable=False)

    opened_at = models.DateTimeField(_("opened"))
    choose_by = models.DateTimeField(null=True, editable=False)
    due_at = models.DateTimeField(_("the report is due"), null=True)
    is_overdue = models.BooleanField(_("overdue"), default=False)
    whole_at = models.DateTimeField(null=True, editable=False)
    stands_at = models.DateTimeField(null=True, editable=False)
    # When the author of half a report may write the other, and when the wait for a master ends.
    fill_from = models.DateTimeField(null=True, editable=False)
    ruling_due = models.DateTimeField(null=True, editable=False)

    # The last proposal of when and where to play. It holds once every party `agrees_to_meet`.
    meet_at = models.DateTimeField(null=True, editable=False)
    meet_place = models.CharField(max_length=120, blank=True, editable=False)

    verdict = VersionedJSONField(null=True, editable=False)
    verdict_reason = models.TextField(_("reason"), blank=True)
    settled_by = models.CharField(
        _("how it was settled"), max_length=8, choices=SettledBy, blank=True
    )
    settled_at = models.DateTimeField(null=True, editable=False)

    # The record, with each party's `outcome` and `appearances`. It counts while `counted()`.
    result = models.CharField(max_length=8, choices=Result, blank=True, editable=False)
    # The rule that gave the result and its working, unless the briefings hold the rule.
    judgement = VersionedJSONField(null=True, editable=False)
    # A master rewrote its reports or verdict after the aftermath had used them.
    is_amended = models.BooleanField(default=False, editable=False)

    objects = BattleQuerySet.as_manager()

    class Meta:
        verbose_name = _("battle")
        verbose_name_plural = _("battles")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_battle_per_subject", fields=["turn", "subject"])
        ]
        indexes = [models.Index(name="battles_by_status", fields=["campaign", "status"])]

    def __str__(self) -> str:
        return self.place

    def get_absolute_url(self) -> str:
        return self.campaign.url("battles:battle", self.key)

    @property
    def ruling_url(self) -> str:
        return self.campaign.url("battles:ruling", self.key)

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def is_friendly(self) -> bool:
        return self.kind == self.FRIENDLY

    @property
    def is_rolled_back(self) -> bool:
        return self.turn is not None and self.turn.superseded_at is not None

    @property
    def is_undone(self) -> bool:
        """Whether it was settled, and its result was then struck out."""
        return self.status == self.Status.CANCELLED and bool(self.settled_by)

    @property
    def is_whole(self) -> bool:
        return self.whole_at is not None

    @property
    def has_reports(self) -> bool:
        return any(party.report is not None for party in self.parties.all())

    @property
    def may_be_ruled_on(self) -> bool:
        """A settled battle can be corrected until the turn's aftermath has used it."""
        if self.is_open or self.turn is None:
            return self.is_open
        is_current = self.turn.phase == Turn.Phase.BATTLES and self.turn.superseded_at is None
        return is_current and self.status != self.Status.CANCELLED and self.campaign.is_under_way

    def party(self, key: str) -> "Party":
        return next(party for party in self.parties.all() if party.key == key)

    def party_played_by(self, seat: Membership) -> "Party | None":
        return next((party for party in self.parties.all() if seat in party.players.all()), None)

    def party_of(self, seat: Membership) -> "Party | None":
        """The party that this seat plays, or else the one that is his side."""
        sided = (party for party in self.parties.all() if seat.side_id == (party.side_id or 0))
        return self.party_played_by(seat) or next(sided, None)

    def is_known_to(self, seat: Membership) -> bool:
        party = self.party_of(seat)
        return party is not None and not party.is_unaware


class Party(CampaignRow):
    """A side, or the neutrals, in one battle. The JSON is in the shapes of the battle's kind."""

    class Outcome(models.TextChoices):
        WON = "won"
        DREW = "drew"
        LOST = "lost"

    campaign_path = "battle__campaign"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="parties")
    key = models.CharField(max_length=64, editable=False)
    side = models.ForeignKey(
        Side, models.CASCADE, null=True, related_name="parties", verbose_name=_("side")
    )
    players = models.ManyToManyField(Membership, related_name="parties", verbose_name=_("players"))
    is_automated = models.BooleanField(_("played by the site"), default=False)
    # Each pick of the draw: the name of its roll, the seats it chose among, and the one it gave.
    draw = VersionedJSONField(default=list, editable=False)
    # Someone with no account who plays at the table. The party's players still report.
    guest = models.CharField(max_length=80, blank=True, editable=False)
    agrees_to_meet = models.BooleanField(default=False, editable=False)

    briefing = VersionedJSONField(editable=False)
    # It has not been told of the battle: scouts, until the ambush is sprung.
    is_unaware = models.BooleanField(default=False, editable=False)
    # The neutrals, lent to a player who may have a side: he is not told where the battle is.
    is_veiled = models.BooleanField(default=False, editable=False)
    must_choose = models.BooleanField(default=False, editable=False)
    choice = VersionedJSONField(null=True, editable=False)

    report = VersionedJSONField(null=True, editable=False)
    story = models.TextField(_("story"), blank=True)
    reported_by = models.ForeignKey(
        Membership, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # An opponent wrote this half, since its own players sent none.
    is_filled_in = models.BooleanField(default=False, editable=False)
    # The master who entered or corrected the report, and the reason that he gave.
    corrected_by = models.ForeignKey(
        Membership, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    correction_reason = models.TextField(blank=True, editable=False)
    has_confirmed = models.BooleanField(_("confirmed"), default=False)
    dispute = models.TextField(_("objection"), blank=True)
    disputed_by = models.ForeignKey(
        Membership, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    proposal = VersionedJSONField(null=True, editable=False)
    wants_dice = models.BooleanField(default=False, editable=False)

    outcome = models.CharField(max_length=4, choices=Outcome, blank=True, editable=False)
    # The outcome that the story first stood beside.
    story_outcome = models.CharField(max_length=4, choices=Outcome, blank=True, editable=False)

    class Meta:
        verbose_name = _("party")
        verbose_name_plural = _("parties")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_party_each", fields=["battle", "key"])]
        indexes = [
            models.Index(
                name="unaware_parties", fields=["battle"], condition=models.Q(is_unaware=True)
            )
        ]

    def __str__(self) -> str:
        if self.side:
            return self.side.name
        return gettext("No side") if self.battle.is_friendly else gettext("Neutrals")

    @property
    def active_players(self) -> list[Membership]:
        return [seat for seat in self.players.all() if seat.user_id and seat.left_at is None]

    @property
    def lacks_a_player(self) -> bool:
        return not self.is_automated and not self.active_players

    @property
    def is_rolled(self) -> bool:
        """Whether dice wrote its report."""
        by_dice = self.is_automated or self.battle.settled_by == Battle.SettledBy.DICE
        is_untouched = self.reported_by_id is None and not self.battle.is_amended
        return by_dice and self.report is not None and is_untouched

    @property
    def is_corrected(self) -> bool:
        """Whether its report is a master's, which only a master may change."""
        is_his = self.corrected_by_id is not None and self.corrected_by_id == self.reported_by_id
        return is_his and self.report is not None

    @property
    def has_outdated_story(self) -> bool:
        return bool(self.outcome) and self.story_outcome not in ("", self.outcome)

    def may_end_dispute(self, seat: Membership) -> bool:
        """Only the objector may, of its players, for as long as he is one of them."""
        others = [each.pk for each in self.active_players if each != seat]
        return not self.dispute or self.disputed_by_id not in others

    @property
    def opponents(self) -> list["Party"]:
        return [party for party in self.battle.parties.all() if party != self]

    @property
    def opposing_players(self) -> list[Membership]:
        return [seat for party in self.opponents for seat in party.active_players]


class AppearanceManager(models.Manager["Appearance"]):
    def note(self, parties: Iterable[Party]) -> None:
        """Add the parties' present players to those who are recorded for them."""
        new = [
            Appearance(party=party, seat=seat, user_id=seat.user_id)
            for party in parties
            for seat in party.active_players
            if all(each.user_id != seat.user_id for each in party.appearances.all())
        ]
        for appearance in self.bulk_create(new):
            appearance.party.refresh_from_db(fields=["appearances"])


class Appearance(CampaignRow):
    """A person who played a battle. It stays his when the seat changes hands."""

    campaign_path = "party__battle__campaign"

    party = models.ForeignKey(Party, models.CASCADE, related_name="appearances")
    seat = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="appearances")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="appearances"
    )
    # His name in the file that the campaign was loaded from.
    former_name = models.CharField(max_length=150, blank=True, editable=False)
    # He was the last of the party's players to send its report and story.
    is_author = models.BooleanField(default=False)

    objects = AppearanceManager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_appearance_each", fields=["party", "user"])
        ]

    def __str__(self) -> str:
        return name_of(self.user, self.former_name)
