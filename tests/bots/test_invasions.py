from collections import Counter
from datetime import timedelta

from django.utils import timezone

from campaign.invasions import league
from campaign.invasions.actions import opening
from campaign.rules import invasion as rules
from campaign.turns.actions import mastering
from tests.bots.club import Club
from tests.bots.ladders import Front
from tests.invasions.play import add_map, make_campaign

ROUNDS = 5


def test_a_ladder_is_played_to_its_end(db, campaign_seed):
    club = Club(make_campaign(), campaign_seed)
    sides = club.seats["red"].side, club.seats["blue"].side
    invasion = opening.open_invasion(club.master, *sides, "Northmark")
    front = Front(club, invasion, rules.start(), most_battles=30)
    while front.ladder.running:
        front.play()

    assert not club.campaign.battles.open().exists()
    winner = sides[front.ladder.status != rules.Status.CONQUERED]
    mastering.end(club.master, [winner], "The invasion is over")
    club.tick()
    assert club.winners() == {winner.key}


def test_a_league_is_played_to_its_last_day(db, campaign_seed, time_machine):
    campaign = make_campaign(ends_on=timezone.localdate() + timedelta(days=1))
    add_map(campaign)
    club, fronts = Club(campaign, campaign_seed), []
    owners = stored_owners(campaign)
    for _round in range(ROUNDS):
        fronts += declare_invasions(club)
        for front in fronts:
            front.play()
            if front.ladder.status == rules.Status.CONQUERED:
                owners[front.invasion.province] = front.sides[rules.Role.INVADER]
        fronts = [front for front in fronts if front.ladder.running]
        assert stored_owners(campaign) == owners

    time_machine.move_to(timezone.now() + timedelta(days=3))
    club.tick()
    held = Counter(owners.values())
    assert {held[side] for side in club.winners()} == {max(held.values())}
    assert not campaign.invasions.running().exists()
    assert not campaign.battles.open().exists()


def stored_owners(campaign):
    return dict(campaign.provinces.exclude(owner=None).values_list("key", "owner__key"))


def declare_invasions(club):
    for seat in club.seats.values():
        targets = sorted(target.key for target in league.targets(club.campaign, seat.side))
        if targets and not league.is_invading(club.campaign, seat.side):
            invasion = opening.declare(seat, club.random.choice(targets))
            yield Front(club, invasion, rules.start(), most_battles=club.random.randint(1, 3))
