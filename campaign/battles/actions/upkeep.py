"""What time or a pause does to battles. Runs under the lock."""

from datetime import datetime

from django.utils import timezone

from campaign.battles.actions import lapsing, progress, summoning
from campaign.battles.actions.benching import bench_the_absent
from campaign.battles.models import Battle, Summons
from campaign.core.models import Campaign
from campaign.core.registry import Postpone


def review_battles(campaign: Campaign, now: datetime) -> datetime | None:
    bench_the_absent(campaign, now)
    battles = list(campaign.battles.open().with_parties())
    if summoning.review(campaign, battles, now):
        battles = list(campaign.battles.open().with_parties())
    looks = [summoning.next_review(campaign, battles, now)]
    for battle in battles:
        progress.review(battle, now)
        looks += [lapsing.review(battle, now), progress.next_review(battle)]
    return min(filter(None, looks), default=None)


def postpone_battles(campaign: Campaign, postpone: Postpone) -> None:
    for summons in Summons.objects.running().filter(party__battle__campaign=campaign):
        summons.answer_by = summons.answer_by and postpone(summons.answer_by)
        summons.save()
    for battle in campaign.battles.open():
        battle.ruling_due = battle.ruling_due and postpone(battle.ruling_due)
        if not battle.is_overdue:
            battle.due_at = battle.due_at and postpone(battle.due_at)
            battle.stands_at = battle.stands_at and postpone(battle.stands_at)
        if battle.status == Battle.Status.PREPARING and battle.choose_by:
            battle.choose_by = _before(battle.due_at, postpone(battle.choose_by))
        battle.save()


def _before(due_at: datetime | None, choose_by: datetime) -> datetime:
    """The choice's deadline, brought forward if it would leave no time for the battle."""
    if due_at is None or choose_by < due_at:
        return choose_by
    return progress.choice_deadline(timezone.now(), due_at)
