from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.battles.actions import progress
from campaign.battles.actions.playing import playing
from campaign.battles.actions.ruling import ruling
from campaign.battles.models import Battle
from campaign.core import audit
from campaign.core.models import Campaign, Membership, Turn
from campaign.core.refusals import Refusal
from campaign.provinces.battles import points_records, records
from campaign.provinces.battles.results import KINDS
from campaign.provinces.battles.roster import roster_of
from campaign.provinces.models import Wounded
from campaign.rules import codec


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


def choose_retreat(seat: Membership, battle: Battle, retreat: points_records.Retreat) -> None:
    with playing(seat, battle) as party:
        if retreat.refuge not in (None, *points_records.briefing_of(party).refuges):
            raise Refusal(_("This force cannot retreat there."))
        party.choice = codec.dump(retreat)
        party.save()


def reconsider_results(campaign: Campaign) -> None:
    """Judge this turn's settled battles by changed rules, as its aftermath is going to."""
    settled = campaign.battles.filter(
        kind__in=KINDS,
        turn=campaign.turn,
        turn__phase=Turn.Phase.BATTLES,
        status=Battle.Status.SETTLED,
    )
    for battle in settled.with_parties():
        own = points_records if battle.kind == points_records.KIND else records
        if own.judge(battle) != own.judged(battle):
            progress.judge_again(battle)
