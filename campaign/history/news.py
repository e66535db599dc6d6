"""What players are told when the past is changed."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.battles.kinds import title_of
from campaign.battles.models import Battle
from campaign.core.models import MASTERS, Campaign, Membership, Turn
from campaign.core.rulesets import Change
from campaign.history.models import Amendment
from campaign.notifications.actions import Message, notify
from campaign.notifications.actions.announcing import drop_unsent_posts
from campaign.notifications.topics import Topic
from campaign.turns.group_news import post_deadline
from campaign.turns.reports import deadline_text


def _reason_text(reason: str) -> str:
    return _("The masters' reason: %(reason)s") % {"reason": reason}


def tell_roll_back(turn: Turn, reason: str, restored: Sequence[Battle], *, had_ended: bool) -> None:
    campaign = turn.campaign

    def subject() -> str:
        text = _("The campaign is rolled back to the start of turn %(number)s")
        return text % {"number": turn.number}

    def compose(seat: Membership) -> Message:
        lines = [
            _reason_text(reason),
            _("The campaign had ended, and now goes on under the fog again.") if had_ended else "",
            _("That turn's orders are kept as drafts: look them over and press Ready again.")
            if seat.side
            else "",
            *(
                _("%(battle)s: the amendment is undone, and the earlier report stands again.")
                % {"battle": title_of(battle, seat)}
                for battle in restored
                if seat.audience == MASTERS or battle.is_known_to(seat)
            ),
            _("The dice have a new seed."),
            deadline_text(campaign),
        ]
        return Message(
            subject=subject(),
            lines=tuple(filter(None, lines)),
            url=campaign.get_absolute_url(),
            action=_("Open the campaign"),
        )

    notify(campaign, campaign.seats.active(), Topic.CAMPAIGN, f"rolled-back:{turn.key}", compose)
    drop_unsent_posts(campaign)
    post_deadline(campaign, f"rolled-back:{turn.key}", subject)


def tell_amendment(
    campaign: Campaign, amendment: Amendment, changes: Sequence[Change], reason: str
) -> None:
    """Each side learns only what has changed for itself."""
    battle, applied = amendment.battle, [change for change in changes if change.applies]

    def own(seat: Membership) -> list[Change]:
        return [change for change in applied if seat.audience in (*change.sides, MASTERS)]

    def compose(seat: Membership) -> Message:
        lines = [f"{change.text}. {change.remark_text}".strip() for change in own(seat)]
        if seat.audience != MASTERS and not battle.is_known_to(seat):
            subject = _("The masters have adjusted your position")
        else:
            subject = _("%(battle)s: the report is amended") % {"battle": title_of(battle, seat)}
            lines.insert(0, _reason_text(reason))
        url = campaign.get_absolute_url()
        return Message(subject=subject, lines=tuple(lines), url=url, action=_("Open the campaign"))

    seats = [seat for seat in campaign.seats.active() if own(seat) or battle.is_known_to(seat)]
    notify(campaign, seats, Topic.CAMPAIGN, f"amended:{amendment.revision}", compose)
