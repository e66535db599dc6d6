"""What one reader may know. Every page, feed and picture of this app is built through it."""

import re
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.battles.models import Appearance, Attachment, Battle, BattleQuerySet
from campaign.core.knowledge import view_at
from campaign.core.models import MASTERS, PUBLIC, Campaign, Membership, Turn
from campaign.core.rulesets import ruleset_of
from campaign.gazette.people import Person

Publicity = Campaign.Publicity


class Reader:
    """An outsider (`is_outside`), any member (no `seat`), or a seat with its own knowledge too.

    For members the masters' setting only lifts fog. Outsiders get the public view too, unless
    they are to learn nothing.
    """

    def __init__(
        self, campaign: Campaign, seat: Membership | None = None, *, is_outside: bool = False
    ) -> None:
        self.campaign, self.seat, self.is_outside = campaign, seat, is_outside
        self.ruleset = ruleset_of(campaign)
        self.sees_all = campaign.has_ended or (seat is not None and seat.sight == MASTERS)
        self.level = Publicity.ALL if self.sees_all else campaign.publicity
        self.is_shut_out = is_outside and self.level == Publicity.NOTHING

    def url(self, name: str, *args: object) -> str:
        return self.campaign.url(f"gazette:{'public_' if self.is_outside else ''}{name}", *args)

    @cached_property
    def has_fog(self) -> bool:
        return self.ruleset.has_fog(self.campaign)

    @cached_property
    def has_map(self) -> bool:
        is_shown = not (self.campaign.is_in_setup or self.is_shut_out)
        return is_shown and self.ruleset.has_map(self.campaign)

    @property
    def played(self) -> int:
        """The number of the newest turn that has an issue."""
        turn = self.campaign.turn
        if turn is None:
            return 0
        return turn.number if self.campaign.has_ended else turn.number - 1

    @property
    def last_unfogged(self) -> int:
        """The last turn whose end he sees with no fog. 0 is the opening, and less means none."""
        if self.level == Publicity.DELAYED:
            return self.played - self.campaign.map_delay
        return self.played if self.level == Publicity.ALL else -1

    @property
    def audience(self) -> str:
        """Whose views and reports he reads of a turn that is over."""
        if self.level == Publicity.ALL:
            return MASTERS
        return self.seat.audience if self.seat else PUBLIC

    @property
    def knows_all_results(self) -> bool:
        return self.level != Publicity.NOTHING or not (self.has_fog or self.is_shut_out)

    def position(self) -> Any:
        """The newest position that he may know."""
        turn = self.campaign.turn
        if turn is None:
            return self.ruleset.snapshot(self.campaign)
        waits_for_the_issue = self.audience == MASTERS and not self.sees_all
        frame = self.played if waits_for_the_issue else turn.number
        return view_at(self.campaign, frame, self.audience)

    def map_after(self, number: int) -> tuple[int, str]:
        """The turn and the audience of the map that stands for the end of this turn."""
        if self.last_unfogged >= 0 and self.has_fog:
            return min(number, self.last_unfogged), MASTERS
        return number, PUBLIC

    def battles(self) -> BattleQuerySet:
        """Those whose results he may know. A battle of no turn is never under fog."""
        counted = self.campaign.battles.counted()
        if self.is_shut_out:
            return counted.none()
        if self.sees_all:
            return counted
        known = Q(turn=None) | Q(pk__in=self._known_to_seat)
        if self.knows_all_results:
            known |= Q(turn__phase=Turn.Phase.CLOSED)
        return counted.filter(known)

    @cached_property
    def _known_to_seat(self) -> set[int]:
        if self.seat is None:
            return set()
        return set(self.campaign.battles.counted().known_to(self.seat).values_list("pk", flat=True))

    # These three take only what `battles` gives.

    def may_open(self, battle: Battle) -> bool:
        return not self.is_outside and (self.sees_all or battle.pk in self._known_to_seat)

    def knows_place(self, battle: Battle) -> bool:
        if battle.turn is None or not self.has_fog or self.may_open(battle):
            return True
        return battle.turn.number <= self.last_unfogged

    def reads_stories(self, battle: Battle) -> bool:
        """A story may name any player, and a photograph show him. So outsiders get neither
        if one of the battle's players is not to be named."""
        if self.is_outside:
            players = (each for party in battle.parties.all() for each in party.appearances.all())
            if not all(self.may_name(Person.of(player)) for player in players):
                return False
        return self.level != Publicity.NOTHING or self.may_open(battle)

    def may_show(self, photograph: Attachment) -> bool:
        """Its sender may have handed the battle over, and so not be among its players."""
        return all(user.pk != photograph.user_id for user in self._unnamed_users)

    def may_name(self, person: Person) -> bool:
        """Nobody can tell what a person without an account would have wished."""
        return not self.is_outside or (person.user is not None and not person.user.is_unnamed)

    def name(self, person: Person) -> str:
        return str(person) if self.may_name(person) else _("An unnamed player")

    def link_to(self, person: Person) -> str:
        return "" if self.is_outside else person.url(self.campaign)

    def quote(self, text: str) -> str:
        """Somebody's own words, less the names that must not leave the campaign."""
        return self._unnamed.sub("…", text) if text and self._unnamed else text

    @cached_property
    def _unnamed(self) -> re.Pattern[str] | None:
        names = {name for user in self._unnamed_users for name in user.names} | self._loaded_names()
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE) if names else None

    def _loaded_names(self) -> set[str]:
        """A file does not say who would rather not be named, so none of its people is."""
        if not self.is_outside:
            return set()
        played = Appearance.objects.filter(party__battle__campaign=self.campaign)
        return {
            name
            for rows in (self.campaign.seats.all(), played)
            for name in rows.filter(user=None).order_by().values_list("former_name", flat=True)
            if name
        }

    @cached_property
    def _unnamed_users(self) -> list[User]:
        """The campaign's people, past and present, whom this reader must not hear named."""
        if not self.is_outside:
            return []
        campaign = self.campaign
        took_part = Q(seats__campaign=campaign) | Q(former_seats__seat__campaign=campaign)
        return list(User.objects.filter(took_part, is_unnamed=True).distinct().order_by("pk"))
