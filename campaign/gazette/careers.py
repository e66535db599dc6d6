"""A person's own battles across campaigns, those that he has left included."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Q

from accounts.models import User
from campaign.battles.models import Appearance, Battle, BattleQuerySet
from campaign.core.models import Campaign
from campaign.gazette.people import Person
from campaign.gazette.readers import Reader
from campaign.gazette.standings import Record, games_played
from campaign.gazette.tellings import Telling, tell, telling_of


class Season(NamedTuple):
    campaign: Campaign
    record: Record
    url: str


class Veteran(Reader):
    """Someone who has left, and is told only of battles that he played to their end."""

    def knows_place(self, battle: Battle) -> bool:
        return True

    def reads_stories(self, battle: Battle) -> bool:
        return True

    def may_open(self, battle: Battle) -> bool:
        return False

    def link_to(self, person: Person) -> str:
        return ""


class Career:
    def __init__(self, user: User) -> None:
        self.user = user
        seats = user.seats.active().select_related("campaign__turn")
        self.seats = {seat.campaign_id: seat for seat in seats}

    def battles(self) -> BattleQuerySet:
        """The newest first. He learns no result that came after he had left."""
        known = Q(campaign__in=list(self.seats))
        left = self.user.seats.exclude(left_at=None).values_list("campaign", "left_at")
        replaced = self.user.former_seats.values_list("seat__campaign", "left_at")
        for campaign_id, left_at in [*left, *replaced]:
            known |= Q(campaign=campaign_id, settled_at__lte=left_at)
        his = self.user.appearances.values("party__battle")
        return Battle.objects.counted().filter(known, pk__in=his).order_by("-settled_at", "-pk")

    def seasons(self) -> list[Season]:
        games = Appearance.objects.filter(user=self.user, party__battle__in=self.battles())
        counts = games_played(games).values_list("party__battle__campaign", "party__outcome")
        outcomes: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for campaign_id, outcome, count in counts.order_by().annotate(Count("pk")):
            outcomes[campaign_id][outcome] = count
        return [
            Season(
                campaign,
                Record.of(outcomes[campaign.pk]),
                Person(self.user).url(campaign) if campaign.pk in self.seats else "",
            )
            for campaign in Campaign.objects.filter(pk__in=list(outcomes))
        ]

    def tell(self, some: Iterable[Battle]) -> list[tuple[Campaign, Telling]]:
        """Takes some of `battles`."""
        battles = list(self.battles().filter(pk__in=[each.pk for each in some]).with_parties())
        told: dict[Battle, Telling] = {}
        for campaign in {battle.campaign for battle in battles}:
            there = [battle for battle in battles if battle.campaign == campaign]
            if seat := self.seats.get(campaign.pk):
                tellings = tell(Reader(seat.campaign, seat), there)
            else:  # Photographs are sent only to members.
                tellings = [telling_of(Veteran(campaign), battle, ()) for battle in there]
            told.update(zip(there, tellings, strict=True))
        return [(battle.campaign, told[battle]) for battle in battles]
