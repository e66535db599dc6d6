"""What players and masters are told as a campaign moves on."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.battles.kinds import title_of
from campaign.battles.models import Battle
from campaign.battles.news import line_up
from campaign.core.fields import new_key
from campaign.core.models import MASTERS, Campaign, Membership, Side, Turn
from campaign.notifications.actions import Message, announce, notify
from campaign.notifications.topics import GroupTopic, Topic
from campaign.people.actions.seating import is_idle
from campaign.turns.group_news import deadline_message, post_deadline
from campaign.turns.reports import deadline_text, shortened, tellers_of
from campaign.ui.times import when_text

MOST_LINES = 40


def tell_new_turn(turn: Turn, closed: Turn | None) -> None:
    campaign = turn.campaign

    seats = [seat for seat in campaign.seats.active() if seat.audience != MASTERS]
    tellers = tellers_of(closed, {seat.audience for seat in seats}) if closed else {}

    def subject() -> str:
        return _("Turn %(number)s has begun") % {"number": turn.number}

    @cache
    def message(audience: str, gives_orders: bool, language: str) -> Message:
        report = [line.text for line in tellers[audience]()] if closed else []
        return Message(
            subject=subject(),
            lines=tuple(filter(None, [deadline_text(campaign), *shortened(report, MOST_LINES)])),
            url=campaign.get_absolute_url(),
            action=_("Give orders") if gives_orders else _("Open the campaign"),
        )

    def compose(seat: Membership) -> Message:
        return message(seat.audience, bool(seat.side and not seat.side.is_out), get_language())

    notify(campaign, seats, Topic.NEW_TURN, f"turn:{turn.key}", compose)
    post_deadline(campaign, f"turn:{turn.key}", subject)


def tell_movement(turn: Turn, battles: Sequence[Battle], silent: Sequence[Side]) -> None:
    campaign = turn.campaign
    masters = list(campaign.seats.masters())

    def subject() -> str:
        return _("Turn %(number)s: the orders are played") % {"number": turn.number}

    def resolved(master: Membership) -> Message:
        # A master who plays is not sent other sides' battles unasked.
        known = [b for b in battles if master.audience == MASTERS or b.is_known_to(master)]
        lines = [f"{title_of(battle, master)}: {line_up(battle)}" for battle in known]
        if not battles:
            lines = [_("There are no battles this turn.")]
        return Message(
            subject=subject(),
            lines=shortened(lines, MOST_LINES),
            url=campaign.url("turns:desk"),
            action=_("Open the desk"),
        )

    def missed(master: Membership) -> Message:
        return Message(
            subject=_("Turn %(number)s: no orders from %(sides)s")
            % {"number": turn.number, "sides": ", ".join(side.name for side in silent)},
            lines=(_("They gave no order and did not press Ready, so their troops held."),),
            url=campaign.url("turns:desk"),
            action=_("Open the desk"),
        )

    notify(campaign, masters, Topic.MOVEMENT, f"moved:{turn.key}", resolved)
    if battles:  # or else the next turn opens at once
        post_deadline(campaign, f"moved:{turn.key}", subject)
    if silent:
        notify(campaign, masters, Topic.MISSED, f"missed:{turn.key}", missed)


def tell_clock(campaign: Campaign, subject: Callable[[], str]) -> None:
    def compose(seat: Membership) -> Message:
        return deadline_message(campaign, subject())

    players = campaign.seats.active().exclude(side=None, role=Membership.Role.MASTER)
    notify(campaign, players, Topic.CAMPAIGN, f"clock:{new_key()}", compose)
    post_deadline(campaign, f"clock:{new_key()}", subject)


def tell_site_plays(campaign: Campaign, side: Side) -> None:
    def compose(seat: Membership) -> Message:
        if seat.side == side:
            advice = _("Open the campaign, and the side is yours again.")
        else:
            advice = _("A player who has no side can take it from the campaign's home.")
        return Message(
            subject=_("The site now plays for %(side)s") % {"side": side},
            lines=(advice,),
            url=campaign.get_absolute_url(),
            action=_("Open the campaign"),
        )

    seats, cause = list(campaign.seats.active()), f"forsaken:{side.pk}:{side.forsaken_at}"
    players = [seat for seat in seats if seat.role == Membership.Role.PLAYER]
    concerned = [seat for seat in players if seat.side == side or is_idle(seat)]
    notify(campaign, concerned, Topic.CAMPAIGN, cause, compose)
    notify(campaign, [seat for seat in seats if seat.is_master], Topic.MISSED, cause, compose)


def remind_of_pause(campaign: Campaign, since: datetime, weeks: int) -> None:
    def compose(master: Membership) -> Message:
        return Message(
            subject=_("The campaign is still paused"),
            lines=(_("It has been paused since %(time)s.") % {"time": when_text(since)},),
            url=campaign.url("turns:resume"),
            action=_("Resume"),
        )

    notify(campaign, campaign.seats.masters(), Topic.CAMPAIGN, f"pause:{since}:{weeks}", compose)


def tell_outage(campaign: Campaign, since: datetime, until: datetime) -> None:
    def compose() -> Message:
        text = _(
            "The site had been down since %(since)s. "
            "Every deadline that fell meanwhile has moved to %(until)s."
        )
        return Message(
            subject=_("The site was down, so you have more time"),
            lines=(text % {"since": when_text(since), "until": when_text(until)},),
            url=campaign.get_absolute_url(),
            action=_("Open the campaign"),
        )

    notify(
        campaign, campaign.seats.active(), Topic.CAMPAIGN, f"outage:{until}", lambda seat: compose()
    )
    announce(campaign, GroupTopic.DEADLINES, f"outage:{until}", compose)


def tell_end(campaign: Campaign) -> None:
    winners = list(campaign.sides.filter(has_won=True))

    def compose() -> Message:
        return Message(
            subject=_("The campaign has ended"),
            lines=(winners_text(winners),),
            url=campaign.get_absolute_url(),
            action=_("See how it ended"),
        )

    cause = f"end:{campaign.ended_at}"
    notify(campaign, campaign.seats.active(), Topic.CAMPAIGN, cause, lambda seat: compose())
    announce(campaign, GroupTopic.RESULTS, cause, compose)


def ending_text(campaign: Campaign) -> str:
    return winners_text(list(campaign.sides.filter(has_won=True)))


def winners_text(winners: Sequence[Side]) -> str:
    if not winners:
        return _("Nobody has won.")
    return _("Victory goes to: %(sides)s.") % {"sides": ", ".join(side.name for side in winners)}


def tell_failure(campaign: Campaign) -> None:
    def compose(master: Membership) -> Message:
        return Message(
            subject=_("The campaign is stuck: a step keeps failing"),
            lines=(failure_text(),),
            url=campaign.url("turns:desk"),
            action=_("Open the desk"),
        )

    cause = f"failure:{campaign.set_aside_at}"
    notify(campaign, campaign.seats.masters(), Topic.FAILURE, cause, compose)


def failure_text() -> str:
    return _(
        "Nothing is lost, and the site's owner will find the error in the server's log. "
        "If you have just edited something, put it back and try again."
    )
