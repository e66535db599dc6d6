"""Who plays (P22): at random, among a party's available players with the fewest battles so far.

Of those who are equal in that, the ones who share a town with an opponent come first.
The benched are left out, and one who has fallen silent is the last resort.
Players see among whom they were drawn, so a battle counts only once its party knows of it.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db.models import Count, Q
from django.utils import timezone

from campaign.battles.models import Battle, Party, Summons
from campaign.core.models import Campaign, Membership
from campaign.people.availability import Availability
from campaign.rules.dice import Dice

# Players by the key of their party.
Teams = dict[str, list[Membership]]

# Missing a phase of orders that was over sooner than this says nothing about a player.
SHORTEST_SILENCE = timedelta(days=2)


class Draw:
    """Draws the players for several battles, counting each battle as it hands it out."""

    def __init__(self, campaign: Campaign, dice: Dice, due_at: datetime | None = None) -> None:
        self.campaign = campaign
        self.dice = dice
        self.availability = Availability(campaign, due_at)
        seats = campaign.seats.present()
        self.seats = [seat for seat in seats if not self.availability.is_away(seat)]
        self.battles = _battles_played(campaign)
        self.silent = _silent(campaign, self.seats)
        self.busy = _with_a_battle(campaign)

    def keep(self, players: Sequence[Membership]) -> None:
        self.battles.update(seat.pk for seat in players)
        self.busy.update(seat.pk for seat in players)

    def players(
        self,
        subject: str,
        parties: Sequence[Party],
        kept: Teams,
        team_size: int,
        later: Collection[str] = (),
    ) -> Teams:
        """The players for each of one battle's parties, but for those left till `later`.

        Those in `kept` are not drawn again. Each pick is noted in its party's `draw`, which the
        caller saves.
        """
        sides = {party.side_id for party in parties}
        teams = dict(kept)
        pools = {
            party.key: [] if party.is_automated else self._candidates(party, sides)
            for party in parties
            if party.key not in teams
        }
        for party in parties:
            if party.key in pools and party.key not in later:
                pool = pools.pop(party.key)
                drawn = [seat for team in teams.values() for seat in team]
                rivals = drawn or [seat for each in pools.values() for seat in self._rested(each)]
                free = [seat for seat in pool if seat not in drawn]
                teams[party.key] = self._team(subject, party, free, rivals, team_size)
        return teams

    def _candidates(self, party: Party, fighting: Collection[int | None]) -> list[Membership]:
        if party.side_id is not None:
            return [seat for seat in self.seats if seat.side_id == party.side_id]
        if party.is_veiled:
            taken = self.busy | self.silent
            free = [seat for seat in self.seats if seat.pk not in taken and not seat.is_master]
            return [seat for seat in free if not seat.side or seat.side_id not in fighting]
        if self.campaign.neutrals == Campaign.Neutrals.ANYONE:
            return [seat for seat in self.seats if not seat.side or seat.side_id not in fighting]
        return [seat for seat in self.seats if seat.side is None]

    def _rested(self, seats: Sequence[Membership]) -> list[Membership]:
        """The seats that have played the fewest battles."""
        fewest = min((self.battles[seat.pk] for seat in seats), default=0)
        return [seat for seat in seats if self.battles[seat.pk] == fewest]

    def _team(
        self,
        subject: str,
        party: Party,
        pool: list[Membership],
        rivals: list[Membership],
        size: int,
    ) -> list[Membership]:
        team: list[Membership] = []
        while len(team) < size and (free := [seat for seat in pool if seat not in team]):
            equals = self._rested([seat for seat in free if seat.pk not in self.silent] or free)
            near = self.availability.near(equals, rivals)
            roll, among = f"player.{subject}.{party.key}.{len(party.draw)}", near or equals
            team.append(self.dice.pick(roll, among))
            party.draw.append(
                {"roll": roll, "among": [seat.key for seat in among], "drawn": team[-1].key}
            )
        if not party.is_unaware:
            self.keep(team)
        return team


def _silent(campaign: Campaign, seats: Sequence[Membership]) -> set[int]:
    """Those who have not come since they ignored a summons, or since the turn opened."""
    if campaign.answer_hours is None:
        return set()
    ignored = Summons.objects.filter(seat__campaign=campaign, answer=Summons.Answer.SILENT)
    last = dict(ignored.order_by("drawn_at").values_list("seat", "drawn_at"))
    silent = {seat.pk for seat in seats if seat.pk in last and seat.last_sign < last[seat.pk]}
    if campaign.turn is None:
        return silent
    since = min(campaign.turn.opened_at, timezone.now() - SHORTEST_SILENCE)
    return silent | {seat.pk for seat in seats if seat.last_sign < since}


def _with_a_battle(campaign: Campaign) -> set[int]:
    """Those who are not free to play the neutrals this turn."""
    if campaign.neutrals != Campaign.Neutrals.FREE or campaign.turn_id is None:
        return set()
    current = Q(status__in=Battle.OPEN) | Q(turn=campaign.turn_id, status=Battle.Status.SETTLED)
    battles = campaign.battles.of_the_war().filter(current)
    parties = Party.objects.filter(battle__in=battles, is_unaware=False)
    return set(parties.values_list("players", flat=True))


def _battles_played(campaign: Campaign) -> Counter[int]:
    """Each seat's battles: all that it was given, less the void ones. So no old battle is read."""
    rolled_back = campaign.turns.filter(superseded_at__isnull=False)
    ids = Party.objects.order_by().values("pk")
    ours = ids.filter(battle__campaign=campaign)
    # Where a player may pass, a battle that he holds and puts off counts in each of its turns, or
    # whoever never plays would always have the fewest. Elsewhere it counts in the last alone.
    void = Battle.UNFOUGHT if campaign.answer_hours is None else [Battle.Status.CANCELLED]
    uncounted = ours.filter(battle__status__in=void).union(
        ids.filter(battle__turn__in=rolled_back),
        ours.filter(is_unaware=True),
        ours.filter(battle__kind=Battle.FRIENDLY),
    )
    links = Party.players.through.objects.values_list("membership").annotate(n=Count("*"))
    given = Counter(dict(links.filter(membership__campaign=campaign)))
    return given - Counter(dict(links.filter(party__in=uncounted)))
