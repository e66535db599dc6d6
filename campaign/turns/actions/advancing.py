"""Do whatever is due in a campaign. Running this twice, or at the wrong time, does no harm."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone
from django.utils.translation import gettext_noop

from campaign.battles.actions.upkeep import review_battles
from campaign.core import audit, registry
from campaign.core.automation import awaited_sides
from campaign.core.locking import locked, touch
from campaign.core.models import Campaign, Turn
from campaign.core.queue import enqueue
from campaign.core.rulesets import ruleset_of
from campaign.diplomacy.actions.offering import answer_for_the_site
from campaign.diplomacy.actions.relaying import pass_on_overdue
from campaign.friendlies.actions.upkeep import review_friendlies
from campaign.notifications.actions.reminding import remind
from campaign.orders.sheets import ready_sides
from campaign.people.absent_masters import watch_masters
from campaign.people.actions.unanswered import answer_overdue
from campaign.turns import news
from campaign.turns.actions import mastering, steps
from campaign.turns.actions.idling import watch_sides
from campaign.turns.group_news import remind_groups

logger = logging.getLogger(__name__)

MOST_FAILURES = 3
RETRY_AFTER = timedelta(seconds=20)


def queue_due_campaigns(now: datetime) -> None:
    due = Campaign.objects.filter(due_at__lte=now, set_aside_at=None).order_by("due_at")
    for campaign_id in due.values_list("pk", flat=True):
        enqueue("turns.advance", campaign_id)


def retried_at(campaign: Campaign) -> datetime | None:
    """When a campaign that was set aside is tried again, if no master has done so."""
    if campaign.set_aside_at is None or campaign.desk_wait_days is None or campaign.archived_at:
        return None
    return campaign.set_aside_at + timedelta(days=campaign.desk_wait_days)


def retry_set_aside(now: datetime) -> None:
    def is_due(campaign: Campaign) -> bool:
        moment = retried_at(campaign)
        return moment is not None and moment <= now

    for found in filter(is_due, Campaign.objects.exclude(set_aside_at=None)):
        with locked(found.pk) as campaign:
            if is_due(campaign):
                mastering.bring_back(campaign)
                audit.log_as_site(campaign, gettext_noop("Tried the failed step again"))


def advance(campaign_id: int) -> None:
    try:
        while _advance_once(campaign_id):
            pass
    except Campaign.DoesNotExist:
        logger.info("Campaign %s is gone", campaign_id)
    except (OperationalError, InterfaceError):
        raise  # The database is at fault, not the campaign, and the sweep will come again.
    except Exception:
        _count_failure(campaign_id)
        raise


def _advance_once(campaign_id: int) -> bool:
    """One transaction. Says whether it took a step, after which more may be due."""
    with locked(campaign_id) as campaign:
        now = timezone.now()
        if campaign.set_aside_at or campaign.due_at is None or campaign.due_at > now:
            return False
        stepped, looks = False, []
        if campaign.is_under_way:  # Letters and masters are watched in a pause too.
            looks += [pass_on_overdue(campaign, now), watch_masters(campaign, now)]
            looks.append(answer_overdue(campaign, now))
        if campaign.status == Campaign.Status.PAUSED:
            looks.append(mastering.review_pause(campaign, now))
        elif campaign.is_running:
            stepped, due_at = _do_what_is_due(campaign, now)
            looks.append(due_at)
        if not stepped:
            looks += [watch(campaign, now) for watch in registry.watchers]
        campaign.due_at, campaign.failures = min(filter(None, looks), default=None), 0
        campaign.save(update_fields=["due_at", "failures"])
        return stepped


def _do_what_is_due(campaign: Campaign, now: datetime) -> tuple[bool, datetime | None]:
    _tell_of_grace(campaign, now)
    answer_for_the_site(campaign)
    # In this order: a ruleset acts on the battles just settled, and reminders on what is left.
    looks = [
        watch_sides(campaign, now),
        review_battles(campaign, now),
        ruleset_of(campaign).do_what_is_due(campaign, now),
        review_friendlies(campaign, now),
        remind(campaign, now),
        remind_groups(campaign, now),
    ]
    turn = campaign.turn
    if turn is None:
        winners = ruleset_of(campaign).winners(campaign, now)
        if winners is not None:
            steps.end_campaign(campaign, winners, now)
            return False, None
    else:
        turn.campaign = campaign
        if turn.phase == Turn.Phase.ORDERS:
            if _orders_are_in(turn, now):
                steps.resolve_movement(turn, now)
                return True, now
            looks.append(turn.orders_due)
        elif not turn.battles.open().exists():
            steps.close_turn(turn, now)
            return True, now
    return False, min(filter(None, looks), default=None)


def _tell_of_grace(campaign: Campaign, now: datetime) -> None:
    if campaign.outage_since and campaign.grace_until:
        if campaign.grace_until > now:
            news.tell_outage(campaign, campaign.outage_since, campaign.grace_until)
        campaign.outage_since = campaign.grace_until = None
        campaign.save(update_fields=["outage_since", "grace_until"])


def _orders_are_in(turn: Turn, now: datetime) -> bool:
    if turn.orders_due is not None and turn.orders_due <= now:
        return True
    campaign = turn.campaign
    if not campaign.resolve_when_ready:
        return False
    # With no people left in it, a war keeps to its deadlines instead of racing to the end.
    awaited = awaited_sides(campaign)
    return bool(awaited) and awaited <= ready_sides(turn)


def _count_failure(campaign_id: int) -> None:
    with locked(campaign_id) as campaign:
        now = timezone.now()
        campaign.failures += 1
        campaign.due_at = now + RETRY_AFTER
        if campaign.failures >= MOST_FAILURES and campaign.set_aside_at is None:
            campaign.set_aside_at = now
            news.tell_failure(campaign)
            touch(campaign)
        campaign.save(update_fields=["failures", "due_at", "set_aside_at"])
