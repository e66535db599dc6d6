"""Bots play a war in points on the site, and the pure engine is given the same moves."""

from dataclasses import replace

from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.orders.actions import set_ready
from campaign.provinces.battles import actions as battles
from campaign.provinces.battles.points_records import GameReport, Retreat
from campaign.provinces.orders import actions
from campaign.provinces.orders.storage import orders_of
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.provinces.scenario import read_scenario, to_state
from tests.bots import province_war
from tests.bots.club import Club
from tests.support import points

LAND = province_war.SCENARIO["provinces"]
SCENARIO = points.SCENARIO | {
    "ruleset": "provinces",
    "rules": points.HOUSE | {"last_turn": 5, "fort_bonus": 10},
    "provinces": {key: land | {"invasion": False} for key, land in LAND.items()},
    "armies": {
        key: {"side": army["side"], "at": army["at"], "points": 500}
        for key, army in province_war.SCENARIO["armies"].items()
        if army["side"] != rules.NEUTRAL
    },
}


def write_sheet(club, turn, side, wanted):
    """Only the site allots a new army's key, so the bot's own is exchanged for it."""
    seat, keys = club.seats[side], {}
    for bought in wanted.purchases:
        is_old = club.campaign.armies.filter(key=bought.army).exists()
        army = bought.army if is_old else ""
        saved = actions.buy(seat, turn.key, at=bought.at, points=bought.points, army=army)
        keys[bought.army] = saved.draft.entries[-1].data["army"]
    for moved in wanted.transfers:
        source, army = (keys.get(key, key) for key in (moved.from_army, moved.army))
        actions.transfer(seat, turn.key, source=source, army=army, points=moved.points)
    for army, order in wanted.armies.items():
        actions.give_order(seat, turn.key, keys.get(army, army), order)
    set_ready(seat, turn.key, True)


def settle(club, battle, fight):
    halves = {side: rules.Half(withdraw=club.chance(0.5)) for side in fight.parties}
    for side, half in halves.items():
        retreat = Retreat(withdraw=half.withdraw, refuge=None)
        battles.choose_retreat(club.seats[side], battle, retreat)
    first, second = club.random.sample(fight.parties, 2)
    result = club.random.choice(list(rules.Result))
    verdict = rules.Verdict(result, None if result == rules.Result.DRAW else second)
    club.report(battle, first, codec.dump(GameReport(verdict)))
    club.confirm(battle, second)
    return rules.ProvinceReport(halves=halves, verdict=verdict)


def test_a_war_in_points_is_played_to_its_end(db, campaign_seed):
    campaign = Campaign.objects.create(name="Bots", ruleset="provinces", schedule="manual")
    ruleset_of(campaign).load(campaign, SCENARIO)
    club, state = Club(campaign, campaign_seed), to_state(read_scenario(SCENARIO))
    while not (ending := rules.ending(state)):
        turn, dice = campaign.turn, club.dice(state.turn)
        for side, view in rules.side_views(state).items():
            if side not in rules.sides_out(state):
                write_sheet(club, turn, side, rules.bot_orders(state.world, view, dice))
        progress = rules.move(state, orders_of(turn), dice)
        club.tick()
        reports = {
            battle.subject: settle(club, battle, progress.battles[battle.subject])
            for battle in turn.battles.order_by("subject")
        }
        club.tick()
        state = rules.close(progress, reports, dice).state
        stored = ruleset_of(campaign).read_state(campaign)
        assert stored == replace(state, turn=campaign.turn.number)
    assert club.winners() == set(ending.winners)
    assert state.earned
