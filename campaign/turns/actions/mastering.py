"""What masters do to a campaign's clock. Each act is logged."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.battles.actions import progress, ruling
from campaign.battles.models import Battle
from campaign.core import audit, registry
from campaign.core.locking import acting, require_under_way, touch, wake
from campaign.core.models import Campaign, Membership, Side, Turn
from campaign.core.refusals import Refusal
from campaign.core.rulesets import TurnRuleset, ruleset_of
from campaign.core.schedule import WEEK, after_pause, require_future
from campaign.turns import news
from campaign.turns.actions import steps


def start(master: Membership) -> None:
    with acting(master, as_master=True) as campaign:
        if not campaign.is_in_setup:
            raise Refusal(_("The campaign has already started."))
        campaign.status = Campaign.Status.RUNNING
        campaign.save(update_fields=["status"])
        if isinstance(ruleset_of(campaign), TurnRuleset):
            news.tell_new_turn(steps.open_from(campaign, 1, timezone.now()), None)
        audit.log(master, gettext_noop("Started the campaign"))
        _changed(campaign)


def resolve_now(master: Membership, seen: str, reason: str, unplayed: str = "") -> None:
    """End the phase that `seen` names. `unplayed` says what becomes of unreported battles."""
    with acting(master, as_master=True) as campaign:
        turn = _turn_as_seen(campaign, seen)
        if not campaign.is_running:
            raise Refusal(_("The campaign is paused. Resume it first."))
        if turn.phase == Turn.Phase.ORDERS:
            turn.orders_due = timezone.now()
            turn.save()
            template = gettext_noop("Resolved the movement of turn %(number)s")
        else:
            _end_battles(master, turn, unplayed, reason)
            template = gettext_noop("Closed the battles of turn %(number)s")
        audit.log(master, template, reason, number=turn.number)
        _changed(campaign)


def _end_battles(master: Membership, turn: Turn, unplayed: str, reason: str) -> None:
    settle = {Campaign.Overdue.DICE: ruling.roll_dice, Campaign.Overdue.CARRY: ruling.carry_over}
    for battle in turn.battles.open().with_parties():
        if battle.status == Battle.Status.CONFIRMING:
            progress.accept_report(battle, Battle.SettledBy.SILENCE)
        elif not battle.has_reports and unplayed in settle:
            settle[Campaign.Overdue(unplayed)](master, battle, reason)
    if waiting := ", ".join(turn.battles.open().values_list("place", flat=True)):
        raise Refusal(_("These battles need a ruling first: %(places)s.") % {"places": waiting})


def extend(master: Membership, seen: str, until: datetime, reason: str) -> None:
    with acting(master, as_master=True) as campaign:
        turn = _turn_as_seen(campaign, seen)
        require_future(until)
        if not campaign.is_running:
            raise Refusal(_("The campaign is paused. Resume it first."))
        if until == turn.deadline:
            return
        if turn.phase == Turn.Phase.ORDERS:
            turn.orders_due = until
        else:
            # A battle that was given longer than the phase keeps its own deadline.
            latest = max(until, turn.battles_due or until)
            for battle in turn.battles.open().exclude(due_at__gt=latest):
                ruling.move_deadline(battle, until)
            turn.battles_due = until
        turn.save()
        template = gettext_noop("Moved the deadline of turn %(number)s to %(time)s")
        audit.log(master, template, reason, number=turn.number, time=audit.moment(until))
        news.tell_clock(campaign, lambda: _("The deadline has moved"))
        _changed(campaign)


def pause(master: Membership, reason: str, until: datetime | None = None) -> None:
    """Stop the clock: until that time, or until a master resumes it."""
    with acting(master, as_master=True) as campaign:
        if not campaign.is_running:
            raise Refusal(_("The campaign is not running."))
        if until and until <= timezone.now():
            raise Refusal(_("The pause must end in the future."))
        campaign.status, campaign.paused_at = Campaign.Status.PAUSED, timezone.now()
        campaign.paused_until = until
        campaign.save(update_fields=["status", "paused_at", "paused_until"])
        audit.log(master, gettext_noop("Paused the campaign"), reason)
        news.tell_clock(campaign, lambda: _("The campaign is paused"))
        _changed(campaign)


def resume(master: Membership, reason: str) -> None:
    with acting(master, as_master=True) as campaign:
        if campaign.status != Campaign.Status.PAUSED or campaign.paused_at is None:
            raise Refusal(_("The campaign is not paused."))
        _resume(campaign)
        audit.log(master, gettext_noop("Resumed the campaign"), reason)
        wake(campaign)


def review_pause(campaign: Campaign, now: datetime) -> datetime | None:
    """Under the lock: end a pause on its date, or remind the masters of it every week.

    Says when to look again.
    """
    if campaign.paused_at is None or campaign.archived_at:
        return None
    if campaign.paused_until is None:
        weeks = (now - campaign.paused_at) // WEEK
        if weeks > 0:
            news.remind_of_pause(campaign, campaign.paused_at, weeks)
        return campaign.paused_at + (weeks + 1) * WEEK
    if now < campaign.paused_until:
        return campaign.paused_until
    _resume(campaign)
    audit.log_as_site(campaign, gettext_noop("Resumed the campaign"))
    return now


def _resume(campaign: Campaign) -> None:
    # A copy, so that the phase's deadline is still the old one after it has been moved.
    paused = Campaign.objects.select_related("turn").get(pk=campaign.pk)
    postpone = partial(after_pause, paused, now=timezone.now())
    for move_deadlines in registry.postponers:
        move_deadlines(campaign, postpone)
    campaign.status = Campaign.Status.RUNNING
    campaign.paused_at = campaign.paused_until = None
    campaign.save(update_fields=["status", "paused_at", "paused_until"])
    news.tell_clock(campaign, lambda: _("The campaign goes on"))
    touch(campaign)


def postpone_turn(campaign: Campaign, postpone: registry.Postpone) -> None:
    turn = campaign.turn
    if turn is None or turn.deadline is None:
        return
    if turn.phase == Turn.Phase.ORDERS:
        turn.orders_due = postpone(turn.deadline)
    else:
        turn.battles_due = postpone(turn.deadline)
    turn.save()


def end(master: Membership, winners: Iterable[Side], reason: str) -> None:
    with acting(master, as_master=True) as campaign:
        require_under_way(campaign)
        steps.end_campaign(campaign, [side.key for side in winners], timezone.now())
        audit.log(master, gettext_noop("Ended the campaign"), reason)
        wake(campaign)  # for the last issue of the gazette


def retry(master: Membership) -> None:
    with acting(master, as_master=True) as campaign:
        bring_back(campaign)
        audit.log(master, gettext_noop("Tried the failed step again"))


def bring_back(campaign: Campaign) -> None:
    """Under the lock: have the worker try again a campaign that was set aside."""
    campaign.set_aside_at, campaign.failures = None, 0
    campaign.save(update_fields=["set_aside_at", "failures"])
    _changed(campaign)


def phase_key(turn: Turn) -> str:
    """What a form says it saw, so that a second tap cannot end the next phase too."""
    return f"{turn.key}.{turn.phase}"


def _turn_as_seen(campaign: Campaign, seen: str) -> Turn:
    require_under_way(campaign)
    if campaign.turn is None or phase_key(campaign.turn) != seen:
        raise Refusal(_("The campaign has moved on since you opened this page."))
    return campaign.turn


def _changed(campaign: Campaign) -> None:
    touch(campaign)
    wake(campaign)
