"""What a master's edit of the armies must leave sound, on the site and in admin alike."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from campaign.battles.models import Battle, Party
from campaign.core.models import Campaign, Turn
from campaign.core.refusals import Refusal
from campaign.map.models import Army
from campaign.map.world import is_in_points
from campaign.provinces.battles.results import KINDS
from campaign.rules import provinces as rules


def armies_check(campaign: Campaign) -> Callable[[], None]:
    """A check that an edit has left no army empty, and has not changed those in a battle."""
    empty = campaign.armies.filter(on_map=True, regiments=None, points=0).values_list(
        "pk", flat=True
    )
    were_empty = set(empty)
    fighting = _fighting(campaign)
    briefed = _troops(campaign, fighting)

    def check() -> None:
        now = _troops(campaign, fighting)
        for army in fighting:
            if now.get(army.pk) != briefed.get(army.pk):
                text = _(
                    "%(army)s is in this turn's battle at %(province)s, and the briefings list it "
                    "as it stands. Change it when the turn has closed, or roll the turn back."
                )
                raise Refusal(text % {"army": army, "province": army.province})
        for army in _fighting(campaign):
            if army.pk not in briefed:
                text = _(
                    "A battle is being fought at %(province)s, and its briefings list the armies. "
                    "Add one when the turn has closed, or roll the turn back."
                )
                raise Refusal(text % {"province": army.province})
        if set(empty.all()) - were_empty:
            in_points = is_in_points(campaign)
            text = _("An army needs at least one regiment.")
            raise Refusal(_("An army needs at least one point.") if in_points else text)
        _check_make_up(campaign)

    return check


def _check_make_up(campaign: Campaign) -> None:
    on_map = campaign.armies.filter(on_map=True)
    if not is_in_points(campaign):
        if on_map.filter(points__gt=0).exists():
            raise Refusal(_("Armies in this campaign are made of regiments, and have no points."))
    elif on_map.filter(regiments__isnull=False).exists():
        raise Refusal(_("Armies in this campaign are only a number of points."))


def _fighting(campaign: Campaign) -> list[Army]:
    """The armies whose losses this turn's aftermath has still to apply."""
    turn = campaign.turn
    if turn is None or turn.phase != Turn.Phase.BATTLES:
        return []
    battles = turn.battles.filter(kind__in=KINDS).exclude(status=Battle.Status.CANCELLED)
    parties = set(Party.objects.filter(battle__in=battles).values_list("battle__subject", "key"))
    there = campaign.armies.filter(on_map=True, province__key__in=battles.values("subject"))
    return [
        army
        for army in there.select_related("province", "side").defer("province__shape")
        if (army.province.key, army.side.key if army.side else rules.NEUTRAL) in parties
    ]


def _troops(campaign: Campaign, armies: list[Army]) -> dict[int, object]:
    """All of each army that a battle depends on, which its name is not."""
    rows = campaign.armies.filter(pk__in=[army.pk for army in armies], on_map=True)
    return {
        army.pk: (
            army.side_id,
            army.province_id,
            army.points,
            [(each.key, each.unit_id, each.count, each.items) for each in army.regiments.all()],
        )
        for army in rows.prefetch_related("regiments")
    }
