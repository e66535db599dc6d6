"""In a league, a side's wins let it claim unowned provinces, up to so many wins a week."""

from collections import Counter, defaultdict
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, QuerySet

from campaign.battles.models import Party
from campaign.core.models import Campaign, Side
from campaign.invasions.house_rules import rules_of
from campaign.invasions.league import RULESET
from campaign.invasions.models import Claim
from campaign.map.models import Province


def wins(campaign: Campaign) -> QuerySet[Party]:
    """Every win over another side that stands, in an invasion or not."""
    rivals = Party.objects.filter(battle=OuterRef("battle")).exclude(side=OuterRef("side"))
    return Party.objects.filter(
        Exists(rivals),
        battle__in=campaign.battles.counted(),
        outcome=Party.Outcome.WON,
        side__isnull=False,
    ).order_by("battle__settled_at", "pk")


def unspent_wins(campaign: Campaign) -> dict[int, list[Party]]:
    """The wins that may still be turned into land, oldest first, by the side's id."""
    limit = rules_of(campaign).claims_a_week if campaign.ruleset == RULESET else None
    if not limit:
        return {}
    zone = ZoneInfo(campaign.time_zone)

    def week_of(win: Party) -> tuple[object, ...]:
        assert win.battle.settled_at is not None
        return win.side_id, *win.battle.settled_at.astimezone(zone).isocalendar()[:2]

    spent = set(Claim.objects.filter(side__campaign=campaign).values_list("win", flat=True))
    won = list(wins(campaign).select_related("battle"))
    used = Counter(week_of(win) for win in won if win.pk in spent)
    unspent = defaultdict(list)
    for win in won:
        if win.pk not in spent and used[week_of(win)] < limit:
            used[week_of(win)] += 1
            unspent[win.side_id or 0].append(win)
    return unspent


def unearned(campaign: Campaign) -> QuerySet[Claim]:
    """The claims whose wins have been struck out."""
    return Claim.objects.filter(side__campaign=campaign).exclude(win__in=wins(campaign))


def free_land(campaign: Campaign, side: Side) -> QuerySet[Province]:
    """The unowned provinces on a side's borders, or all of them if there are none there."""
    free = campaign.provinces.filter(owner=None).defer("shape")
    near = free.filter(pk__in=campaign.provinces.filter(borders__owner=side).values("pk"))
    return near if near.exists() else free
