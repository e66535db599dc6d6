"""When and where a battle is played, on its page and in the calendar."""

from collections.abc import Callable, Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.battles.kinds import title_of
from campaign.battles.models import Battle, Party
from campaign.battles.news import line_up
from campaign.core.fields import new_key
from campaign.core.forms import fingerprint
from campaign.core.models import Membership
from campaign.core.registry import CalendarEntry
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic
from campaign.ui.times import when_text

# For calendars: players agree only on when a game starts.
GAME_LENGTH = timedelta(hours=3)


def _at_the_table(battle: Battle) -> list[Party]:
    return [party for party in battle.parties.all() if not party.is_automated]


def may_meet(battle: Battle) -> bool:
    parties = _at_the_table(battle)
    is_secret = any(party.is_unaware for party in parties)
    return battle.is_open and not battle.is_whole and len(parties) > 1 and not is_secret


def is_agreed(battle: Battle) -> bool:
    parties = _at_the_table(battle)
    return battle.meet_at is not None and all(party.agrees_to_meet for party in parties)


def proposal_of(battle: Battle) -> str:
    """A fingerprint of the proposed meeting, so that nobody agrees to one he has not seen."""
    return fingerprint(battle.meet_at and battle.meet_at.timestamp(), battle.meet_place)


def tell_opponents(party: Party, subject: Callable[[], str]) -> None:
    """Notify the other players. `subject` gives a text with a `%(battle)s` slot."""
    battle = party.battle

    def compose(seat: Membership) -> Message:
        date = (when_text(battle.meet_at), battle.meet_place) if battle.meet_at else ()
        return Message(
            subject=subject() % {"battle": title_of(battle, seat)},
            lines=(line_up(battle), *date),
            url=battle.get_absolute_url() + "#meeting",
            action=_("Open the battle"),
        )

    seats = party.opposing_players
    notify(battle.campaign, seats, Topic.DRAWN, f"meeting:{new_key()}", compose)


def calendar_entries(seat: Membership) -> Iterator[CalendarEntry]:
    campaign = seat.campaign
    played = Party.objects.filter(
        Q(battle__status__in=Battle.OPEN) | Q(appearances__user=seat.user), players=seat
    )
    his = (
        campaign.battles.standing()
        .filter(pk__in=played.values("battle"))
        .exclude(status__in=Battle.UNFOUGHT)
    )
    for battle in his.known_to(seat).with_parties():
        title, url = title_of(battle, seat), battle.get_absolute_url()
        if battle.meet_at and is_agreed(battle) and battle.settled_by != Battle.SettledBy.DICE:
            yield CalendarEntry(
                key=f"game-{battle.key}",
                title=f"{title}: {line_up(battle)}",
                url=url,
                at=battle.meet_at,
                length=GAME_LENGTH,
                place=battle.meet_place,
            )
        if battle.due_at and battle.is_open and not battle.is_whole and campaign.is_running:
            yield CalendarEntry(
                key=f"report-{battle.key}",
                title=_("%(battle)s: the report is due") % {"battle": title},
                url=url,
                at=battle.due_at,
            )
