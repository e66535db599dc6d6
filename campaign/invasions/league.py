"""Where invasions meet a map: who may invade what, the standings and the end (I14)."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.battles.models import Battle
from campaign.core.models import Campaign, Side
from campaign.core.queries import built_once
from campaign.core.refusals import Refusal
from campaign.diplomacy.pacts import standing
from campaign.invasions.house_rules import rules_of
from campaign.invasions.models import Invasion, Result
from campaign.map.models import Province
from campaign.map.score import awarded
from campaign.rules.invasion import Status
from campaign.rules.score import Game, earned_by

RULESET = "invasion"


@dataclass(frozen=True)
class Rank:
    side: Side
    place: int
    provinces: int
    score: int
    battles_won: int


def has_invasions(campaign: Campaign) -> bool:
    return campaign.ruleset == RULESET or campaign.provinces.filter(invasion=True).exists()


def was_ever_invaded(campaign: Campaign) -> bool:
    """Every page asks, and most wars never were."""
    return bool(_first_invasion(campaign.pk))


@built_once
def _first_invasion(campaign_id: int) -> QuerySet[Invasion, tuple[int]]:
    return Invasion.objects.filter(campaign=campaign_id).order_by().values_list("pk")[:1]


def has_battlefields(campaign: Campaign) -> bool:
    """Only the ladder is played on the campaign's maps."""
    if not has_invasions(campaign):
        return False
    if campaign.ruleset == RULESET:
        is_series = rules_of(campaign).ladder.series is not None
    else:
        is_series = campaign.rules.get("series") is not None
    return not is_series or any(not each.ladder.is_series for each in campaign.invasions.running())


def targets(campaign: Campaign, side: Side) -> QuerySet[Province]:
    """Other sides' provinces that border on this side's, and are not being invaded.

    With `far_challenges`, a side whose neighbours are all busy also reaches every free side's.
    """
    others = open_provinces(campaign).exclude(owner__in=[side.pk, *standing.partners(side)])
    near = others.filter(pk__in=campaign.provinces.filter(borders__owner=side).values("pk"))
    if not rules_of(campaign).far_challenges:
        return near
    pairs = campaign.invasions.running().values_list("invader", "defender")
    busy = {each for pair in pairs for each in pair}
    return near if near.exclude(owner__in=busy).exists() else near | others.exclude(owner__in=busy)


def open_provinces(campaign: Campaign) -> QuerySet[Province]:
    invaded = campaign.invasions.running().values("province")
    owned = campaign.provinces.filter(owner__isnull=False).select_related("owner")
    return owned.exclude(key__in=invaded).defer("shape")


def is_invading(campaign: Campaign, side: Side) -> bool:
    return campaign.invasions.running().filter(invader=side).exclude(province="").exists()


def invasion_of(campaign: Campaign, invader: Side, key: str) -> Invasion:
    """The unsaved invasion of a province, if it may be opened. Call it under the lock."""
    province = campaign.provinces.filter(key=key).first()
    if province is None or province.owner is None or province.owner == invader:
        raise Refusal(_("Only another side's province can be invaded."))
    require_hostile(invader, province.owner)
    _require_free(campaign, invader, key)
    return Invasion(
        invader=invader,
        defender=province.owner,
        province=key,
        place=province.name,
        terrain=province.terrain,
    )


def require_hostile(invader: Side, defender: Side) -> None:
    if standing.pact_between(invader, defender):
        text = _("%(first)s and %(second)s have a pact, which bars invasions between them.")
        raise Refusal(text % {"first": invader, "second": defender})


def bot_accepts(campaign: Campaign, side: Side, other: Side) -> bool:
    """It makes peace with a side that it is not invading, if that leaves it somebody to fight."""
    if campaign.invasions.running().filter(invader=side, defender=other).exists():
        return False
    return campaign.sides.exclude(pk__in=[side.pk, other.pk, *standing.partners(side)]).exists()


def _require_free(campaign: Campaign, invader: Side, province: str) -> None:
    if is_invading(campaign, invader):
        text = _("%(side)s: a side wages one invasion at a time, and this one already has one.")
        raise Refusal(text % {"side": invader})
    if campaign.invasions.running().filter(province=province).exists():
        raise Refusal(_("That province is already being invaded."))


def require_as_left(invasion: Invasion) -> None:
    """An invasion that has ended can go on only if the league has not built on its end."""
    if invasion.is_in_a_war or not invasion.province:
        return
    campaign = invasion.campaign
    _require_free(campaign, invasion.invader, invasion.province)
    conquered = invasion.ladder.status == Status.CONQUERED
    holder = invasion.invader if conquered else invasion.defender
    if not campaign.provinces.filter(key=invasion.province, owner=holder).exists():
        raise Refusal(_("The province has changed hands since this invasion ended."))


def hand_over(invasion: Invasion, owner: Side) -> None:
    """Give a league's province to a side. In a province war the aftermath does that."""
    if invasion.province and not invasion.is_in_a_war:
        invasion.campaign.provinces.filter(key=invasion.province).update(owner=owner)


def refuges(invasion: Invasion, side: Side) -> list[Province]:
    """Its own and allies' provinces beside the invaded one, while a refuge can still be named.

    A carried battle or another invasion closes its province until an aftermath ends it (P29).
    """
    campaign = invasion.campaign
    if not invasion.is_in_a_war or invasion.is_applied:
        return []
    last_turn = campaign.turn.number - 1 if campaign.turn else 0
    carried = campaign.battles.standing().filter(
        status=Battle.Status.CARRIED, turn__number__gte=last_turn
    )
    near = campaign.provinces.filter(
        borders__key=invasion.province, owner__in=[side.pk, *standing.allies(side)]
    )
    near = near.exclude(key__in=_unsettled(campaign).values("province"))
    return list(near.exclude(key__in=carried.values("subject")).defer("shape"))


def no_refuge_text() -> str:
    return _(
        "A refuge must be your or an ally's province next door, with no invasion or carried battle."
    )


def _unsettled(campaign: Campaign) -> QuerySet[Invasion]:
    """The invasions whose provinces' fates are still open."""
    if campaign.ruleset == RULESET:
        return campaign.invasions.running()
    return campaign.invasions.filter(is_applied=False)


def owners_check(campaign: Campaign) -> Callable[[], None]:
    """A check that an edit has not taken an invaded province from its defender."""
    if not campaign.is_under_way:
        return lambda: None
    defenders = dict(_unsettled(campaign).values_list("province", "defender"))
    invaded = campaign.provinces.filter(key__in=defenders).values_list("key", "name", "owner")
    owners = {key: owner for key, _name, owner in invaded}

    def check() -> None:
        for key, name, owner in invaded.all():
            if owner not in (owners[key], defenders[key]):
                text = _(
                    "%(province)s is being invaded, so it stays with its defender until the "
                    "invasion's end takes effect. A master can end the invasion on its tracker."
                )
                raise Refusal(text % {"province": name})

    return check


def standings(campaign: Campaign) -> list[Rank]:
    """The sides ranked by score (P55), then by battles won. With no map, a conquest scores 1."""
    land = list(campaign.provinces.values_list("owner__key", "score")) or [
        (invasion.invader.key, 1)
        for invasion in campaign.invasions.with_sides()
        if invasion.ladder.status == Status.CONQUERED
    ]
    games = _games(campaign)
    scores = earned_by(games, rules_of(campaign).score_for)
    scores.update(awarded(campaign))
    for owner, score in land:
        scores[owner] += score
    held, won = Counter(owner for owner, _score in land), Counter(game.winner for game in games)
    marks = {side: (scores[side.key], won[side.key]) for side in campaign.sides.all()}
    ranks = [
        Rank(side, 1 + sum(other > mark for other in marks.values()), held[side.key], *mark)
        for side, mark in marks.items()
    ]
    return sorted(ranks, key=lambda rank: rank.place)


def _games(campaign: Campaign) -> list[Game]:
    played = Result.objects.standing().filter(invasion__campaign=campaign, kind=Result.Kind.BATTLE)
    rows = played.values_list("invasion__invader__key", "invasion__defender__key", "winner__key")
    return [Game((invader, defender), winner) for invader, defender, winner in rows]


def winners(campaign: Campaign, now: datetime) -> list[Side] | None:
    """The leaders, once the last day is over or one has the score to win. Until then, None."""
    end, goal = ends_at(campaign), rules_of(campaign).score_to_win
    is_time = end is not None and now >= end
    if not (is_time or goal):
        return None
    leaders = [rank for rank in standings(campaign) if rank.place == 1]
    if is_time or (goal and any(rank.score >= goal for rank in leaders)):
        return [rank.side for rank in leaders]
    return None


def ends_at(campaign: Campaign) -> datetime | None:
    """The end of the league's last day, in the campaign's zone."""
    last_day = rules_of(campaign).ends_on if campaign.ruleset == RULESET else None
    if last_day is None:
        return None
    return datetime.combine(last_day + timedelta(days=1), time(), ZoneInfo(campaign.time_zone))
