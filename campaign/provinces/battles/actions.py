from collections.abc import Mapping

from django.utils.translation import gettext_noop

from campaign.battles.actions import progress
from campaign.battles.actions.ruling import ruling
from campaign.battles.models import Battle
from campaign.core import audit
from campaign.core.models import Campaign, Membership
from campaign.provinces.battles import records
from campaign.provinces.battles.roster import roster_of
from campaign.provinces.models import Wounded


def set_wounded(
    master: Membership, battle: Battle, numbers: Mapping[str, int], reason: str
) -> None:
    """Set the wounded by regiment. Regiments that are left out roll the dice."""
    with ruling(master, battle) as battle:
        names = {r.key: r.name for party in battle.parties.all() for r in roster_of(party)}
        battle.wounded.all().delete()
        Wounded.objects.bulk_create(
            Wounded(battle=battle, regiment=key, count=count) for key, count in numbers.items()
        )
        listed = ", ".join(f"{names[key]} {count}" for key, count in numbers.items()) or "—"
        template = gettext_noop("Set the wounded at %(place)s: %(numbers)s")
        audit.log(master, template, reason, place=battle.place, numbers=listed)


def reconsider_results(campaign: Campaign) -> None:
    """Judge this turn's settled battles by a changed result table, as its aftermath is going to."""
    settled = campaign.battles.filter(
        kind=records.KIND, turn=campaign.turn, turn__phase="battles", status=Battle.Status.SETTLED
    )
    for battle in settled.with_parties():
        if records.judge(battle) != records.judged(battle):
            progress.judge_again(battle)
