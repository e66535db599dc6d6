from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.battles.models import Battle, BattleQuerySet, Party
from campaign.core.fields import VersionedJSONField, new_key, new_secret
from campaign.core.models import Campaign, CampaignRow, Membership, Side, Turn
from campaign.invasions.house_rules import HouseRules
from campaign.invasions.position import Ground, InvasionStep, Position
from campaign.map.models.land import TERRAINS, Province
from campaign.rules import codec
from campaign.rules.dice import Dice, Roll, seed_hash
from campaign.rules.house_rules import Number, declared
from campaign.rules.invasion import Ladder, Role
from campaign.rules.terrain import Terrain

BATTLE_KIND = "invasion"
PACE = ("choice_hours", "battle_days", "team_size")


def _as_declared(name: str) -> dict[str, Any]:
    """The options of a column in which an invasion keeps its copy of a house rule."""
    rule = declared(HouseRules)[name]
    options = {"verbose_name": _(rule.label), "help_text": _(rule.help), "default": rule.default}
    if isinstance(kind := rule.kind, Number):
        options["validators"] = [MinValueValidator(kind.least), MaxValueValidator(kind.most)]
    return options


def upload_name(row: models.Model, name: str) -> str:
    """A random name for an upload, so that the sender's never reaches the disk."""
    return f"invasions/{new_secret()}"


class Battlefield(CampaignRow):
    """One of the maps that a campaign's invasions are played on (I12)."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="battlefields", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=80)
    terrain = models.CharField(
        _("terrain"), max_length=10, choices=TERRAINS, default=Terrain.PLAINS.value
    )
    fortress = models.BooleanField(_("has a fortress"), default=False)
    crossings = models.BooleanField(
        _("has crossings or passes"),
        default=False,
        help_text=_("The invader wins here only if he takes them too."),
    )
    is_standard = models.BooleanField(
        _("standard map"), default=False, help_text=_("Meeting battles are played on it.")
    )
    picture = models.FileField(upload_to=upload_name, blank=True, editable=False)

    class Meta:
        verbose_name = _("battlefield")
        verbose_name_plural = _("battlefields")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def ground(self, *, lot: Roll | None = None) -> Ground:
        return Ground(
            key=self.key,
            name=self.name,
            terrain=Terrain(self.terrain),
            fortress=self.fortress,
            crossings=self.crossings,
            lot=lot,
        )


class InvasionQuerySet(models.QuerySet["Invasion"]):
    def running(self) -> "InvasionQuerySet":
        return self.exclude(step=InvasionStep.OVER)

    def with_sides(self) -> "InvasionQuerySet":
        return self.select_related("invader", "defender")


class Invasion(CampaignRow):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="invasions", verbose_name=_("campaign")
    )
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    invader = models.ForeignKey(
        Side, models.CASCADE, related_name="+", verbose_name=pgettext_lazy("invasion", "invader")
    )
    defender = models.ForeignKey(
        Side, models.CASCADE, related_name="+", verbose_name=pgettext_lazy("invasion", "defender")
    )
    # The key of a province, or empty in a campaign with no map.
    province = models.CharField(max_length=100, blank=True, editable=False)
    place = models.CharField(_("place"), max_length=200)
    terrain = models.CharField(_("terrain"), max_length=10, choices=TERRAINS, blank=True)
    seed = models.CharField(max_length=200, default=new_secret, editable=False)
    opened_at = models.DateTimeField(_("opened"))

    stored_position = VersionedJSONField(editable=False)
    # Empty until the step that the position calls for has begun.
    step = models.CharField(_("step"), max_length=16, choices=InvasionStep, blank=True)
    # Forms name a step by this, so that a second tap cannot answer the next one.
    step_key = models.CharField(max_length=16, default=new_key, editable=False)
    step_since = models.DateTimeField(editable=False)
    due_at = models.DateTimeField(_("the choice is due"), null=True, blank=True)
    battle = models.OneToOneField(
        Battle, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    # In a province war (I15): the turn that it opened in, whether an aftermath has applied its
    # end, and the refuge that each side has named, by the side's key.
    opened_turn = models.PositiveIntegerField(null=True, editable=False)
    is_applied = models.BooleanField(default=False, editable=False)
    refuges = VersionedJSONField(default=dict, editable=False)

    choice_hours = models.PositiveSmallIntegerField(**_as_declared("choice_hours"))
    battle_days = models.PositiveSmallIntegerField(**_as_declared("battle_days"))
    team_size = models.PositiveSmallIntegerField(**_as_declared("team_size"))
    is_public = models.BooleanField(**_as_declared("is_public"))

    objects = InvasionQuerySet.as_manager()

    class Meta:
        verbose_name = _("invasion")
        verbose_name_plural = _("invasions")
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                name="invasion_has_two_sides", condition=~models.Q(invader=models.F("defender"))
            ),
            models.UniqueConstraint(
                name="one_invasion_per_province",
                fields=["campaign", "province"],
                condition=~models.Q(province="") & ~models.Q(step=InvasionStep.OVER),
            ),
        ]

    def __str__(self) -> str:
        return gettext("Invasion: %(place)s") % {"place": self.place}

    def get_absolute_url(self) -> str:
        return self.url("invasions:tracker")

    def url(self, route: str, *args: object) -> str:
        return self.campaign.url(route, self.key, *args)

    @property
    def public_url(self) -> str:
        return reverse("invasions:public", args=[self.key])

    @property
    def position(self) -> Position:
        return codec.load(Position, self.stored_position)

    @position.setter
    def position(self, position: Position) -> None:
        self.stored_position = codec.dump(position)

    @property
    def ladder(self) -> Ladder:
        return self.position.ladder

    @property
    def dice(self) -> Dice:
        return Dice(self.seed)

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.seed)

    @property
    def is_in_a_war(self) -> bool:
        return self.opened_turn is not None

    @property
    def battles(self) -> BattleQuerySet:
        """Every battle ever opened for this invasion, the undone and the unfought too."""
        return self.campaign.battles.filter(kind=BATTLE_KIND, subject__startswith=f"{self.key}.")

    def current_battle(self) -> Battle | None:
        """The battle of this step, with its parties."""
        if self.battle_id is None:
            return None
        return self.campaign.battles.with_parties().get(pk=self.battle_id)

    def uncounted_battle(self) -> Battle | None:
        """A settled battle that has not moved the tracker yet, as happens during a pause."""
        battle = self.current_battle()
        return battle if battle and battle.status == Battle.Status.SETTLED else None

    def last_result_key(self) -> str:
        """Names what an undo would strike out. It is empty if there is nothing."""
        last = self.uncounted_battle() or self.results.standing().last()
        return last.key if last else ""

    def side(self, role: Role) -> Side:
        return self.invader if role == Role.INVADER else self.defender

    def role_of(self, seat: Membership) -> Role | None:
        roles = {self.invader_id: Role.INVADER, self.defender_id: Role.DEFENDER}
        return roles.get(seat.side_id or 0)


class ResultQuerySet(models.QuerySet["Result"]):
    def standing(self) -> "ResultQuerySet":
        return self.filter(undone_at=None)


class Result(CampaignRow):
    """A move of the ladder that a master can undo: a battle, or an end without one."""

    class Kind(models.TextChoices):
        BATTLE = "battle", _("Battle")
        GIVEN_UP = "given_up", _("A side gave up")
        RULED = "ruled", _("A master ended the invasion")
        CLOSED = "closed", _("The campaign has ended")

    campaign_path = "invasion__campaign"

    invasion = models.ForeignKey(Invasion, models.CASCADE, related_name="results")
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    kind = models.CharField(max_length=10, choices=Kind)
    # One to one, so that no battle can move the tracker twice.
    battle = models.OneToOneField(Battle, models.SET_NULL, null=True, related_name="+")
    outcome = models.CharField(max_length=10, blank=True)
    winner = models.ForeignKey(Side, models.CASCADE, null=True, related_name="+")
    rule = models.CharField(max_length=16, blank=True)
    stored_before = VersionedJSONField()
    stored_after = VersionedJSONField()
    reason = models.TextField(blank=True)
    at = models.DateTimeField()
    undone_at = models.DateTimeField(null=True)
    undo_reason = models.TextField(blank=True)

    objects = ResultQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def before(self) -> Position:
        return codec.load(Position, self.stored_before)

    @property
    def after(self) -> Ladder:
        return codec.load(Ladder, self.stored_after)


class Claim(CampaignRow):
    """An unowned province that a league's side took for a win."""

    campaign_path = "side__campaign"

    side = models.ForeignKey(Side, models.CASCADE, related_name="+", verbose_name=_("side"))
    province = models.ForeignKey(
        Province, models.CASCADE, related_name="+", verbose_name=_("province")
    )
    # One to one, so that no win claims twice.
    win = models.OneToOneField(Party, models.CASCADE, related_name="+", editable=False)
    at = models.DateTimeField(_("claimed"))

    class Meta:
        verbose_name = _("claim of land")
        verbose_name_plural = _("claims of land")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.side}: {self.province}"


class Checkpoint(CampaignRow):
    """An invasion and its battle as they stood when a turn opened, for a roll-back."""

    campaign_path = "invasion__campaign"

    invasion = models.ForeignKey(Invasion, models.CASCADE, related_name="checkpoints")
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="+")
    data = VersionedJSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_checkpoint_a_turn", fields=["invasion", "turn"])
        ]

    def __str__(self) -> str:
        return f"{self.invasion}, {self.turn}"
