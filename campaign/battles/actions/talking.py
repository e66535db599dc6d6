"""The message box in which opponents arrange their game. Masters can read it (P40)."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.battles.actions.playing import playing
from campaign.battles.kinds import title_of
from campaign.battles.models import Battle, Note, Party
from campaign.core import rates
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic
from campaign.ui.times import when_text

NOTES_AN_HOUR = 30


def can_reach_opponent(party: Party) -> bool:
    """Whether there is an opponent to write to, who knows of the battle."""
    is_secret = any(each.is_unaware for each in party.battle.parties.all())
    return party.battle.is_open and not is_secret and bool(party.opposing_players)


def write_note(seat: Membership, battle: Battle, body: str) -> None:
    with playing(seat, battle) as party:
        if not can_reach_opponent(party):
            raise Refusal(_("This battle has no opponent to write to."))
        his = Note.objects.filter(author=seat.user_id)
        room = rates.room(his, "written_at", NOTES_AN_HOUR, rates.HOUR)
        if not room.left:
            text = _(
                "You have reached the limit of %(most)s an hour. "
                "You can write again after %(time)s."
            )
            raise Refusal(text % {"most": NOTES_AN_HOUR, "time": when_text(room.grows_at)})
        last = Note.objects.filter(party__battle=battle).last()
        if last and (last.author_id, last.body) == (seat.user_id, body):
            return  # a second tap on Send
        _tell(party, party.notes.create(author_id=seat.user_id, body=body))


def _tell(party: Party, note: Note) -> None:
    battle = party.battle

    def compose(seat: Membership) -> Message:
        return Message(
            subject=_("%(battle)s: a message from your opponent") % {"battle": title_of(battle)},
            lines=(f"{note.author_name}: {note.body}",),
            url=battle.get_absolute_url() + "#messages",
            action=_("Open the battle"),
        )

    # A run of messages is one notice an hour, unless the opponent has answered meanwhile.
    answer = Note.objects.filter(party__battle=battle).exclude(party=party).last()
    cause = f"note:{battle.key}:{party.pk}:{answer and answer.pk}:{timezone.now():%F %H}"
    notify(battle.campaign, party.opposing_players, Topic.DRAWN, cause, compose)


def personal_data(user: User) -> dict[str, Any]:
    notes = Note.objects.filter(author=user).select_related("party__battle__campaign")
    return {
        "battle_messages": [
            {
                "campaign": note.party.battle.campaign.name,
                "text": note.body,
                "written": note.written_at.isoformat(),
            }
            for note in notes
        ]
    }
