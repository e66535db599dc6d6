"""What the bots of every ruleset share: seats, a source of whims, and ways to settle a battle."""

from collections import Counter
from random import Random

from campaign.battles.actions import playing, ruling
from campaign.battles.models import Battle
from campaign.core.models import Membership
from campaign.rules.dice import Dice
from campaign.turns.actions import mastering
from tests.support.cast import make_seat, tick


class Club:
    """A master, and a player for each side. `seen` counts what has come up in play."""

    def __init__(self, campaign, seed):
        self.campaign, self.seed = campaign, f"bots/{seed}"
        self.random, self.seen = Random(seed), Counter()
        campaign.supplied_seed = self.seed
        campaign.save()
        self.master = make_seat(campaign, "Master", role=Membership.Role.MASTER)
        self.seats = {s.key: make_seat(campaign, s.key, s.key) for s in campaign.sides.all()}
        mastering.start(self.master)
        self.tick()

    def tick(self):
        tick(self.campaign)

    def chance(self, share):
        return self.random.random() < share

    def dice(self, turn):
        return Dice(f"{self.seed}/{turn}")

    def table_dice(self):
        """For what happens on the players' own table, of which the site knows nothing."""
        return Dice(str(self.random.random()))

    def winners(self):
        assert self.campaign.has_ended
        return set(self.campaign.sides.filter(has_won=True).values_list("key", flat=True))

    def report(self, battle, side, data):
        playing.report(self.seats[side], battle, data, "", fresh(battle).revision)

    def confirm(self, battle, side):
        playing.confirm(self.seats[side], battle, fresh(battle).revision)

    def dispute(self, battle, side):
        self.seen["dispute"] += 1
        playing.dispute(self.seats[side], battle, fresh(battle).revision, "It was not so")
        assert fresh(battle).status == Battle.Status.DISPUTED

    def rule(self, battle, verdict):
        ruling.give_verdict(self.master, battle, fresh(battle).revision, verdict, "I saw it")

    def leave_to_dice(self, battle, sides):
        self.seen["dice"] += 1
        for side in sorted(self.seats.keys() & sides):
            playing.offer_dice(self.seats[side], battle)


def fresh(battle):
    return Battle.objects.get(pk=battle.pk)
