"""What players are told about friendlies, until one has a battle that speaks for itself."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.battles.models import Battle
from campaign.core.models import Campaign, Membership
from campaign.friendlies.models import Friendly
from campaign.friendlies.prizes import terms_text
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic


def proposal_text(friendly: Friendly, seat: Membership) -> str:
    other = friendly.opponent_of(seat)
    if friendly.answer_of(other):
        return _("%(person)s invites you to a friendly") % {"person": other}
    return _("Would you play a friendly with %(person)s?") % {"person": other}


def _proposal(campaign: Campaign, subject: str, *lines: str) -> Message:
    return Message(
        subject=subject,
        lines=(*lines, terms_text(campaign)),
        url=campaign.url("friendlies:list"),
        action=_("Give your answer"),
    )


def tell_offers(campaign: Campaign, offers: Sequence[Friendly]) -> None:
    his: dict[Membership, list[Membership]] = defaultdict(list)
    for offer in offers:
        his[offer.host].append(offer.guest)
        his[offer.guest].append(offer.host)

    def compose(seat: Membership) -> Message:
        names = ", ".join(map(str, his[seat]))
        subject = _("Would you play a friendly with %(person)s?") % {"person": names}
        return _proposal(campaign, subject, _("Neither of you has a battle to play just now."))

    notify(campaign, his, Topic.DRAWN, f"offered:{offers[0].key}", compose)


def tell_challenge(friendly: Friendly, seat: Membership) -> None:
    def compose(seat: Membership) -> Message:
        return _proposal(friendly.campaign, proposal_text(friendly, seat))

    notify(friendly.campaign, [seat], Topic.DRAWN, f"challenged:{friendly.key}", compose)


def tell_agreed(friendly: Friendly, battle: Battle, seat: Membership) -> None:
    def compose(seat: Membership) -> Message:
        text = _("Your friendly with %(person)s is on")
        return Message(
            subject=text % {"person": friendly.opponent_of(seat)},
            url=battle.get_absolute_url(),
            action=_("Propose a date"),
        )

    notify(friendly.campaign, [seat], Topic.DRAWN, f"agreed:{friendly.key}", compose)


def tell_off(friendly: Friendly, seat: Membership) -> None:
    def compose(seat: Membership) -> Message:
        text = _("Your friendly with %(person)s is off")
        return Message(
            subject=text % {"person": friendly.opponent_of(seat)},
            url=friendly.campaign.url("friendlies:list"),
            action=_("Find another opponent"),
        )

    notify(friendly.campaign, [seat], Topic.DRAWN, f"off:{friendly.key}", compose)
