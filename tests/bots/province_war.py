"""Bots play a province war on the site, and hand the same moves to the pure engine."""

from dataclasses import replace
from itertools import count

from campaign.battles.actions import playing, ruling
from campaign.battles.models import Battle
from campaign.core.knowledge import view_of
from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.orders.actions import set_ready
from campaign.provinces.orders import actions
from campaign.rules import codec, invasion
from campaign.rules import provinces as rules
from campaign.rules.dice import Dice
from campaign.rules.errors import RuleError
from campaign.rules.provinces.scenario import read_scenario, to_state
from tests.bots.club import Club, fresh
from tests.bots.ladders import Front
from tests.support import war
from tests.support.war import army

KEENNESS = {"hold": 1, "march": 1, "scout": 3, "attack": 4}
HOME = {"fort": True, "income": 120}
SCENARIO = war.SCENARIO | {
    "rules": {"last_turn": 6},
    "provinces": {
        "a": {"owner": "red", "borders": ["b", "g"], **HOME},
        "b": {"owner": "red", "borders": ["c", "d", "g"], "invasion": True},
        "c": {"owner": "blue", "borders": ["d", "g"], **HOME},
        "d": {"owner": "blue", "borders": ["e", "f", "g"]},
        "e": {"owner": "green", "borders": ["f", "g"], **HOME},
        "f": {"owner": "green", "borders": ["a", "b"], "invasion": True},
        "g": {},
    },
    "armies": {
        "r1": army("red", "a", r1a=("spear", 40), r1b=("captain", 1)),
        "r2": army("red", "b", r2a=("spear", 30)),
        "b1": army("blue", "c", b1a=("spear", 30), b1b=("troll", 1)),
        "b2": army("blue", "d", b2a=("spear", 30)),
        "g1": army("green", "e", g1a=("spear", 25), g1b=("spear", 20)),
        "g2": army("green", "f", g2a=("spear", 30)),
        "n1": army(rules.NEUTRAL, "g", n1a=("spear", 8)),
    },
}
# Left to chance, ambushes are rare. So every war opens with an invasion, and with careless scouts.
OPENING = {
    "r1": war.attack("f"),
    "r2": rules.Order(rules.OrderKind.SCOUT, "d", {"r2a": 5}),
    "b2": rules.HOLD,
    "g2": rules.HOLD,
}


def betraying_the_scouts(seed):
    seeds = (f"{seed}.{n}" for n in count())
    return next(each for each in seeds if Dice(f"bots/{each}/1").roll("stealth.r2").value == 20)


class ProvinceWar:
    def __init__(self, seed):
        self.campaign = Campaign.objects.create(
            name="Bots", ruleset="provinces", schedule="manual", neutrals=Campaign.Neutrals.SITE
        )
        ruleset_of(self.campaign).load(self.campaign, SCENARIO)
        self.club = Club(self.campaign, betraying_the_scouts(seed))
        self.state, self.fronts = to_state(read_scenario(SCENARIO)), {}

    def play(self):
        """To the end, comparing after every step. Gives what came up."""
        ending = None
        while ending is None:
            turn = self.campaign.turn
            assert (turn.number, turn.phase) == (self.state.turn, "orders")
            self.play_turn(turn)
            stored = ruleset_of(self.campaign).read_state(self.campaign)
            # After the last aftermath the site opens no further turn.
            assert stored == replace(self.state, turn=self.campaign.turn.number)
            ending = rules.ending(self.state)
        assert self.club.winners() == set(ending.winners)
        assert not self.campaign.battles.open().exists()
        return self.club.seen

    def play_turn(self, turn):
        club, dice = self.club, self.club.dice(self.state.turn)
        for front in self.fronts.values():
            while front.ladder.running and club.chance(0.6):
                front.play()
        statuses = {province: front.ladder.status for province, front in self.fronts.items()}
        views = rules.side_views(self.state)
        in_play = [side for side in club.seats if side not in rules.sides_out(self.state)]
        orders = {side: self.write_sheet(turn, side, views[side]) for side in in_play}
        club.tick()

        progress = rules.move(self.state, orders, dice)
        assert codec.load(rules.State, turn.steps.get(kind="move").after) == progress.state
        assert {b.subject for b in turn.battles.all()} == progress.battles.keys()
        self.open_fronts(progress)
        progress, reports = self.fight(turn, progress, dice)
        club.tick()

        carried = progress.battles.keys() - reports.keys()
        self.state = rules.close(progress, reports, dice, carry=carried, invasions=statuses).state
        club.seen["invasion ended"] += len(self.fronts.keys() - self.state.invasions.keys())
        self.fronts = {k: front for k, front in self.fronts.items() if k in self.state.invasions}

    def open_fronts(self, progress):
        for province in progress.opened_invasions:
            opened = self.campaign.invasions.filter(province=province).last()
            ladder = invasion.start(self.state.world.rules.invasion)
            if not self.campaign.has_ended:
                self.fronts[province] = Front(self.club, opened, ladder, most_battles=2)

    def write_sheet(self, turn, side, view):
        assert codec.load(rules.View, view_of(turn, side)) == view
        seat, sheet = self.club.seats[side], rules.Orders()
        for amend in (self.recruit, self.regroup, self.order_armies):
            sheet = amend(seat, turn, rules.plan(self.state.world, view, sheet), sheet)
        set_ready(seat, turn.key, True)
        return sheet

    def recruit(self, seat, turn, plan, sheet):
        places, figures = sorted(plan.recruiting_places()), plan.treasury // 10
        if not places or not figures or self.club.chance(0.4):
            return sheet
        at = self.club.random.choice(places)
        saved = actions.recruit(seat, turn.key, at=at, unit="spear", figures=figures)
        keys = saved.draft.entries[-1].data  # only the site allots them
        bought = rules.Recruit(
            at=at, army=keys["army"], regiment=keys["regiment"], unit="spear", count=figures
        )
        self.club.seen["recruits"] += 1
        return replace(sheet, recruits=(bought,))

    def regroup(self, seat, turn, plan, sheet):
        free = {key: each for key, each in sorted(plan.armies.items()) if plan.may_regroup(key)}
        pairs = [(a, b) for a in free for b in free if a < b and free[a].at == free[b].at]
        if not pairs or turn.number == 1:
            return sheet
        source, host = self.club.random.choice(pairs)
        regiments = list(free[source].regiments)
        actions.regroup(seat, turn.key, source=source, regiments=regiments, army=host)
        self.club.seen["regrouping"] += 1
        return replace(sheet, regroup=dict.fromkeys(regiments, host))

    def order_armies(self, seat, turn, plan, sheet):
        orders = {}
        for key, each in sorted(plan.armies.items()):
            options = list(lawful_orders(plan, key, each))
            if turn.number == 1 and key in OPENING:
                options = [OPENING[key]]
            if options:
                weights = [KEENNESS[order.kind] for order in options]
                orders[key] = self.club.random.choices(options, weights)[0]
                actions.give_order(seat, turn.key, key, orders[key])
        return replace(sheet, armies=orders)

    def fight(self, turn, progress, dice):
        reports = {}
        for battle in turn.battles.order_by("subject"):
            province = battle.subject
            if self.club.chance(0.2) and battle.is_open:
                ruling.carry_over(self.club.master, battle, "Nobody could come")
                self.club.seen["carry-over"] += not progress.battles[province].ambusher
                continue
            if progress.battles[province].awaits_commitment:
                progress = self.commit(battle, progress)
            if province in progress.battles:
                reports[province] = self.settle(battle, progress.battles[province], dice)
        return progress, reports

    def commit(self, battle, progress):
        fight = progress.battles[battle.subject]
        fewer = {key: (troop.count + 1) // 2 for key, troop in fight.forces[fight.ambusher].items()}
        figures = self.club.random.choice([None, None, fewer, dict.fromkeys(fewer, 0)])
        playing.choose(self.club.seats[fight.ambusher], battle, figures)
        self.club.seen["ambush"] += 1
        return rules.commit_ambush(progress, battle.subject, figures)

    def settle(self, battle, fight, dice):
        club, settings = self.club, self.state.world.rules
        if rules.NEUTRAL in fight.parties or club.chance(0.2):
            club.leave_to_dice(battle, fight.parties)
            return rules.roll_report(settings, fight, dice)
        halves = rules.roll_report(settings, fight, club.table_dice()).halves
        for side, half in halves.items():
            club.report(battle, side, codec.dump(half))
        first, second = club.random.sample(fight.parties, 2)
        club.confirm(battle, first)
        (club.dispute if club.chance(0.3) else club.confirm)(battle, second)
        if fresh(battle).status == Battle.Status.SETTLED:
            return rules.ProvinceReport(halves=halves)
        result = club.random.choice([rules.Result.VICTORY, rules.Result.ROUT])
        club.rule(battle, codec.dump(rules.Verdict(result, first)))
        return rules.ProvinceReport(halves=halves, verdict=rules.Verdict(result, first))


def lawful_orders(plan, key, troops):
    scouts = {min(troops.regiments): 5}
    for option in plan.options(key):
        order = rules.Order(option.kind, option.target, scouts if option.kind == "scout" else {})
        try:
            plan.check_order(key, order)
        except RuleError:
            continue
        yield order
