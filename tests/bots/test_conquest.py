"""Bots play a conquest league to its last day, and keep their own books of land and score."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from campaign.friendlies.actions import arranging
from campaign.invasions import claims, league
from campaign.invasions.actions import claiming, opening
from campaign.invasions.house_rules import rules_of
from campaign.invasions.position import InvasionReport
from campaign.rules import codec
from campaign.rules.invasion import Outcome
from tests.bots.club import Club
from tests.bots.test_invasions import stored_owners

WEEKS, ROUNDS_A_WEEK = 2, 2


class Books:
    def __init__(self, club):
        self.club, self.campaign = club, club.campaign
        self.owners = stored_owners(self.campaign)
        self.worth = dict(self.campaign.provinces.values_list("key", "score"))
        self.games_won, self.wins_this_week, self.owed = Counter(), Counter(), Counter()

    def win(self, side):
        self.wins_this_week[side] += 1
        self.owed[side] += self.wins_this_week[side] <= rules_of(self.campaign).claims_a_week

    def invade(self, side):
        club, seat = self.club, self.club.seats[side]
        targets = sorted(target.key for target in league.targets(self.campaign, seat.side))
        if not targets:
            return
        invasion = opening.declare(seat, club.random.choice(targets))
        club.tick()
        invasion.refresh_from_db()
        defender = invasion.defender.key
        outcome = club.random.choice([Outcome.INVADER, Outcome.DEFENDER, Outcome.TIME])
        club.report(
            invasion.battle, side, codec.dump(InvasionReport(outcome=outcome, minutes=None))
        )
        club.confirm(invasion.battle, defender)
        if winner := {Outcome.INVADER: side, Outcome.DEFENDER: defender}.get(outcome):
            self.owners[invasion.province] = winner
            self.games_won[winner] += 1
            self.win(winner)

    def play_a_friendly(self):
        winner, loser = self.club.random.sample(sorted(self.club.seats), 2)
        battle = arranging.record(self.club.seats[winner], self.club.seats[loser], "won")
        self.club.confirm(battle, loser)
        self.win(winner)

    def claim(self, side):
        seat = self.club.seats[side]
        wins = claims.unspent_wins(self.campaign).get(seat.side_id, [])
        assert len(wins) == self.owed.pop(side, 0)
        for win in wins:
            free = sorted(land.key for land in claims.free_land(self.campaign, seat.side))
            key = self.club.random.choice(free)
            assert key not in self.owners
            claiming.claim(seat, key, win.battle.key)
            self.owners[key] = side

    def scores(self):
        scores = Counter(self.games_won)
        for key, side in self.owners.items():
            scores[side] += self.worth[key]
        return {side: scores[side] for side in self.club.seats}


def test_a_conquest_league_is_played_to_its_last_day(begin, campaign_seed, time_machine):
    campaign = begin("conquest").campaign
    club = Club(campaign, campaign_seed)
    books = Books(club)
    dealt = len(books.owners)
    for _week in range(WEEKS):
        time_machine.move_to(timezone.now() + timedelta(weeks=1), tick=False)
        books.wins_this_week.clear()
        for _round in range(ROUNDS_A_WEEK):
            for side in club.random.sample(sorted(club.seats), 2):
                books.invade(side)
                club.tick()
            books.play_a_friendly()
            club.tick()
            for side in club.seats:
                books.claim(side)
            assert stored_owners(campaign) == books.owners
            assert {r.side.key: r.score for r in league.standings(campaign)} == books.scores()

    time_machine.move_to(league.ends_at(campaign))
    club.tick()
    scores = books.scores()
    assert {scores[side] for side in club.winners()} == {max(scores.values())}
    assert len(books.owners) > dealt
