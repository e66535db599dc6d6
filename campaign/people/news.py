"""What people are told about seats."""

from collections.abc import Callable
from datetime import datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.reading import as_reader
from campaign.core.fields import new_key
from campaign.core.models import Campaign, Membership, Side
from campaign.notifications.actions import Message, notify, send_to_address
from campaign.notifications.topics import Topic
from campaign.people.delivery import cause_of
from campaign.people.models import Application, Invitation
from campaign.ui.times import when_text


def place_text(role: str, side: Side | None) -> str:
    """A role and a side in words, such as "Player · Elves"."""
    label = str(Membership.Role(role).label)
    return f"{label} · {side}" if side else label


def mail_invitation(master: Membership, invitation: Invitation) -> None:
    """Mail an invitation in the master's language, since the reader's is not known yet."""
    campaign, place = invitation.campaign, place_text(invitation.role, invitation.offered_side)
    message = Message(
        subject=_("%(master)s invites you to “%(campaign)s”")
        % {"master": master, "campaign": campaign},
        lines=(
            _("Your place: %(place)s") % {"place": place},
            _("The link works until %(time)s. If you do not want to join, ignore this message.")
            % {"time": when_text(invitation.expires_at)},
        ),
        url=invitation.get_absolute_url(),
        action=_("See the invitation"),
    )
    send_to_address(invitation.address, cause_of(invitation), message, campaign, get_language())


def tell_removed(seat: Membership) -> None:
    """Tell a removed member by mail alone, since his inbox goes with the seat."""

    def compose() -> Message:
        return Message(
            subject=_("You are no longer in “%(campaign)s”") % {"campaign": seat.campaign},
            lines=(_("If this is a mistake, write to the campaign's masters."),),
            url="/",
            action=_("My campaigns"),
        )

    if seat.user is not None and seat.left_at is None:
        _mail(seat.user, seat.campaign, f"removed:{new_key()}", compose)


def tell_place(seat: Membership) -> None:
    def compose(reader: Membership) -> Message:
        return Message(
            subject=_("Your place: %(place)s") % {"place": place_text(seat.role, seat.side)},
            url=seat.campaign.get_absolute_url(),
            action=_("Open the campaign"),
        )

    notify(seat.campaign, [seat], Topic.CAMPAIGN, f"place:{new_key()}", compose)


def tell_abandoned(campaign: Campaign, since: datetime) -> None:
    def message(advice: str, url: str, action: str) -> Message:
        absence = _("No master has opened the site since %(time)s.") % {"time": when_text(since)}
        subject = _("The campaign's masters are away")
        return Message(subject=subject, lines=(absence, advice), url=url, action=action)

    def compose(seat: Membership) -> Message:
        advice = _("The site's owner has been told, and can make one of the players a master.")
        return message(advice, campaign.url("people:list"), _("Open the campaign"))

    def for_owner() -> Message:
        advice = _("You can make one of its players a master.")
        return message(advice, reverse("turns:lobby"), _("Choose a master"))

    cause = f"abandoned:{since}"
    notify(campaign, campaign.seats.active(), Topic.CAMPAIGN, cause, compose)
    for owner in User.objects.filter(is_superuser=True, is_active=True):
        _mail(owner, campaign, f"{cause}:{campaign.key}", for_owner)


def tell_appointed(master: Membership) -> None:
    campaign = master.campaign

    def compose(reader: Membership) -> Message:
        return Message(
            subject=_("The site's owner made %(person)s a master") % {"person": master},
            url=campaign.url("people:list"),
            action=_("Open the campaign"),
        )

    notify(campaign, campaign.seats.active(), Topic.CAMPAIGN, f"appointed:{new_key()}", compose)


def tell_joined(seat: Membership) -> None:
    """Tell the masters of a new player if he has no side, and so waits for them."""
    if seat.role != Membership.Role.PLAYER or seat.side is not None:
        return

    def compose(master: Membership) -> Message:
        return Message(
            subject=_("%(person)s has joined, and has no side yet") % {"person": seat},
            url=seat.campaign.url("people:seat", seat.key),
            action=_("Choose a side"),
        )

    notify(seat.campaign, seat.campaign.seats.masters(), Topic.RELAY, f"joined:{seat.key}", compose)


def tell_left(seat: Membership) -> None:
    campaign = seat.campaign
    if seat.role == Membership.Role.SPECTATOR or campaign.has_ended:
        return

    def compose(master: Membership) -> Message:
        return Message(
            subject=_("%(person)s left the campaign") % {"person": seat},
            lines=(place_text(seat.role, seat.side),),
            url=campaign.url("people:list"),
            action=_("See who is left"),
        )

    notify(campaign, campaign.seats.masters(), Topic.MISSED, f"left:{new_key()}", compose)


def tell_application(application: Application) -> None:
    campaign = application.campaign

    def compose(master: Membership) -> Message:
        return Message(
            subject=application_title(application),
            lines=tuple(filter(None, [application.note])),
            url=campaign.url("people:application", application.key),
            action=_("Answer the application"),
        )

    # Once a day, however often he withdraws and applies again.
    cause = f"application:{application.user_id}:{timezone.now():%F}"
    notify(campaign, campaign.seats.masters(), Topic.RELAY, cause, compose)


def tell_declined(application: Application) -> None:
    """A stranger has no inbox, so he is told by mail, and in his list of campaigns."""
    campaign, user, cause = application.campaign, application.user, f"declined:{application.key}"

    def message() -> Message:
        return Message(
            subject=_("Your application to “%(campaign)s” was declined") % {"campaign": campaign},
            url="/",
            action=_("My campaigns"),
        )

    if seats := campaign.seats.active().filter(user=user):
        notify(campaign, seats, Topic.CAMPAIGN, cause, lambda seat: message())
    else:
        _mail(user, campaign, cause, message)


def tell_lapsed(application: Application) -> None:
    campaign = application.campaign

    def compose() -> Message:
        return Message(
            subject=_("Nobody has answered your application to “%(campaign)s”")
            % {"campaign": campaign},
            lines=(_("It has lapsed, and you can apply again."),),
            url="/",
            action=_("My campaigns"),
        )

    _mail(application.user, campaign, f"lapsed:{application.key}", compose)


def application_title(application: Application) -> str:
    words = {"person": application.user, "side": application.side}
    if application.is_from_new_member:
        return _("%(person)s has joined, and has no side yet") % words
    if application.side is None:
        return _("%(person)s asks to join") % words
    return _("%(person)s asks to join the side %(side)s") % words


def tell_password_link(master: Membership, seat: Membership) -> None:
    def compose(reader: Membership) -> Message:
        return Message(
            subject=_("%(master)s made a link that sets your password") % {"master": master},
            lines=(_("If you did not ask for it, change your password: that cancels the link."),),
            url=reverse("account_change_password"),
            action=_("Change the password"),
        )

    notify(seat.campaign, [seat], Topic.CAMPAIGN, f"password:{new_key()}", compose)


def tell_bench(seat: Membership) -> None:
    notify(seat.campaign, [seat], Topic.DRAWN, f"bench:{new_key()}", _bench_message)


def _bench_message(seat: Membership) -> Message:
    if seat.benched_at is None:
        subject, line = _("You are off the bench"), _("You can be drawn for battles again.")
    elif seat.is_benched_by_master:
        subject = _("You are on the bench")
        line = _("You are given no games until a master takes you off the bench.")
    else:
        subject = _("You are on the bench")
        line = _("You have not come for a while, so others play your battles. Any visit ends this.")
    url = seat.campaign.get_absolute_url()
    return Message(subject=subject, lines=(line,), url=url, action=_("Open the campaign"))


def _mail(user: User, campaign: Campaign, cause: str, compose: Callable[[], Message]) -> None:
    """Write to someone who has no inbox in the campaign, in his own language."""
    if user.email:
        with as_reader(user):
            send_to_address(user.email, cause, compose(), campaign, get_language())
