"""Bots fight an invasion on the site, and move a ladder of the pure engine alongside."""

from campaign.invasions.actions import choosing
from campaign.invasions.position import InvasionReport, InvasionStep, Verdict
from campaign.rules import codec
from campaign.rules import invasion as rules
from campaign.rules.invasion import Outcome, Role


class Front:
    def __init__(self, club, invasion, ladder, most_battles):
        self.club, self.invasion, self.ladder = club, invasion, ladder
        self.battles_left = most_battles
        self.sides = {role: invasion.side(role).key for role in Role}
        self.invaders_luck = club.random.choice([1, 5, 12])
        self.check()

    def check(self):
        self.club.tick()
        self.invasion.refresh_from_db()
        assert self.invasion.ladder == self.ladder
        assert (self.invasion.step == InvasionStep.OVER) != self.ladder.running

    def play(self):
        """One battle with the choices before it, or the giving up of a side that has had enough."""
        self.battles_left -= 1
        if self.battles_left < 0:
            self.give_up()
        else:
            for _choice in range(3):
                self.choose()
            self.fight()
        self.check()

    def seat(self, role):
        return self.club.seats[self.sides[role]]

    def give_up(self):
        role = self.club.random.choice(list(Role))
        choosing.give_up(self.seat(role), self.invasion, self.invasion.step_key)
        leave = rules.concede if role == Role.INVADER else rules.surrender
        self.ladder = leave(self.ladder)[0]

    def choose(self):
        invasion, random = self.invasion, self.club.random
        if invasion.step == InvasionStep.MAP:
            field = random.choice(list(invasion.campaign.battlefields.order_by("pk")))
            seat = self.seat(invasion.position.movers[0])
            choosing.pick_map(seat, invasion, invasion.step_key, field)
        elif invasion.step == InvasionStep.COUNTERATTACK:
            declared, seat = self.club.chance(0.5), self.seat(Role.DEFENDER)
            choosing.decide_counterattack(seat, invasion, invasion.step_key, declared)
            if declared:
                self.ladder = rules.declare_counterattack(self.ladder)[0]
        elif invasion.step == InvasionStep.GARRISONS:
            garrisons = random.choice([self.ladder.rules.garrisons, (9, 6, 2)])
            for role in Role:
                choosing.propose_garrisons(self.seat(role), invasion, garrisons)
            self.ladder = rules.agree_garrisons(self.ladder, garrisons)
        invasion.refresh_from_db()

    def outcome(self):
        outcomes = [Outcome.INVADER, Outcome.DEFENDER, Outcome.TIME]
        return self.club.random.choices(outcomes, [self.invaders_luck, 1, 1])[0]

    def fight(self):
        club, battle, outcome = self.club, self.invasion.battle, self.outcome()
        assert self.invasion.step == InvasionStep.BATTLE
        reporter, other = club.random.sample(list(self.sides.values()), 2)
        club.report(battle, reporter, codec.dump(InvasionReport(outcome=outcome, minutes=30)))
        if club.chance(0.2):
            outcome = self.outcome()
            club.dispute(battle, other)
            club.rule(battle, codec.dump(Verdict(outcome=outcome)))
        else:
            club.confirm(battle, other)
        self.ladder = rules.advance(self.ladder, outcome)[0]
