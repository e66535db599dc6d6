"""Whom the site offers a game with whom."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.battles.models import Battle, Party
from campaign.core.models import Campaign, Membership
from campaign.friendlies.models import Friendly
from campaign.friendlies.rounds import round_of, week_began
from campaign.people.availability import Availability
from campaign.people.roster import QUIET_AFTER

# However many of his opponents decline, nobody is asked more often in one round.
MOST_OFFERS = 3
# How many opponents are compared for one player, so that a huge club is paired in linear time.
MOST_CANDIDATES = 30

Pair = tuple[Membership, Membership]


def players_of(campaign: Campaign) -> QuerySet[Membership]:
    """Who may play friendlies: all who are not benched, masters included."""
    return campaign.seats.present()


def _with_a_battle(campaign: Campaign, now: datetime) -> set[int]:
    """Who has a game this round. One against the site does not count, nor one still secret."""
    this_round = Q(turn=campaign.turn)
    if campaign.turn is None:
        this_round = Q(settled_at__gte=week_began(campaign, now))
    played = this_round & Q(status=Battle.Status.SETTLED) & ~Q(settled_by=Battle.SettledBy.DICE)
    by_site = Party.objects.filter(battle=OuterRef("pk"), is_automated=True)
    battles = campaign.battles.of_the_war().filter(
        played | Q(status__in=Battle.OPEN), ~Exists(by_site)
    )
    if campaign.turn is not None:
        battles = battles.exclude(pk__in=campaign.battles.played_earlier(campaign.turn))
    parties = Party.objects.filter(battle__in=battles, is_unaware=False)
    return set(parties.values_list("players", flat=True))


class Pairing:
    def __init__(self, campaign: Campaign, now: datetime) -> None:
        self.campaign, self.now = campaign, now
        self.offers: Counter[int] = Counter()
        self.matched: set[int] = set()
        self.barred: set[frozenset[int]] = set()
        unwilling: set[int] = set()
        current = round_of(campaign, now)
        for each in campaign.friendlies.filter(round=current) | Friendly.objects.live_in(campaign):
            answers = {each.host_id: each.host_agrees, each.guest_id: each.guest_agrees}
            self.barred.add(frozenset(answers))
            if each.round != current:
                continue
            if each.is_offer:
                self.offers.update(answers.keys())
                unwilling.update(seat for seat, agrees in answers.items() if agrees is False)
            is_on_offer = each.is_offer and each.status == Friendly.Status.PROPOSED
            if is_on_offer or each.status == Friendly.Status.AGREED:
                self.matched.update(answers)
        taken = unwilling | _with_a_battle(campaign, now)
        seats = [seat for seat in players_of(campaign) if seat.side or not seat.is_master]
        # Two people alone in a league are busy with each other, between its battles too.
        is_a_duel = campaign.turn is None and len(seats) <= 2
        self.free = [
            seat
            for seat in seats
            if seat.pk not in taken and self.offers[seat.pk] < MOST_OFFERS and not is_a_duel
        ]

    def pairs(self) -> Iterator[Pair]:
        """Pair the free players. One who is left over is paired with someone who has an offer."""
        if len(self.free) < 2 or self.matched.issuperset(seat.pk for seat in self.free):
            return
        self.known = Availability(self.campaign, None)
        agreed = self.campaign.friendlies.filter(status=Friendly.Status.AGREED)
        self.met = Counter(map(frozenset, agreed.values_list("host", "guest")))
        free = [seat for seat in self.free if not self.known.is_away(seat)]
        self.quiet = {seat.pk for seat in free if self.now - seat.last_sign > QUIET_AFTER}
        free.sort(key=self._is_quiet)
        single = {seat.pk: seat for seat in free if seat.pk not in self.matched}
        paired = {seat.pk: seat for seat in free if seat.pk in self.matched}
        for seat in free:
            if seat.pk in self.matched:
                continue
            others = self._candidates(seat, single.values()) + self._candidates(
                seat, paired.values()
            )
            if others:
                other = min(others, key=lambda other: self._distance(seat, other))
                self.matched.update((seat.pk, other.pk))
                self.offers.update((seat.pk, other.pk))
                paired |= {pk: single.pop(pk) for pk in (seat.pk, other.pk) if pk in single}
                yield seat, other

    def _candidates(self, seat: Membership, others: Iterable[Membership]) -> list[Membership]:
        return list(
            islice((each for each in others if self._may_meet(seat, each)), MOST_CANDIDATES)
        )

    def _may_meet(self, seat: Membership, other: Membership) -> bool:
        is_new = other != seat and frozenset((seat.pk, other.pk)) not in self.barred
        return is_new and self.offers[other.pk] < MOST_OFFERS

    def _is_quiet(self, seat: Membership) -> bool:
        return seat.pk in self.quiet

    def _distance(self, seat: Membership, other: Membership) -> tuple[int, ...]:
        """The least is the best opponent: one who will come, and whom he has met least."""
        return (
            self._is_quiet(other) != self._is_quiet(seat),
            other.pk in self.matched,
            not self.known.near([other], [seat]),
            self.met[frozenset((seat.pk, other.pk))],
            other.side_id == seat.side_id,
            self.offers[other.pk],
        )
