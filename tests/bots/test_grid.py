from dataclasses import replace

from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.grid import storage
from campaign.grid.actions import ordering
from campaign.orders.actions import set_ready
from campaign.rules import codec, grid
from tests.bots.club import Club
from tests.grid.field import SCENARIO

HOUSE_RULES = {"rules": {"last_turn": 6}}


def test_squads_fight_to_the_end(db, campaign_seed):
    campaign = Campaign.objects.create(name="Bots", ruleset="grid", schedule="manual")
    ruleset_of(campaign).load(campaign, SCENARIO | HOUSE_RULES)
    club, state = Club(campaign, campaign_seed), grid.from_scenario(SCENARIO | HOUSE_RULES)
    ending = None
    while ending is None:
        assert (campaign.turn.number, campaign.turn.phase) == (state.turn, "orders")
        state = play_turn(club, state)
        assert storage.read_state(campaign) == state
        ending = grid.ending_of(state)
    assert club.winners() == set(ending.winners)
    assert campaign.battles.exists()


def play_turn(club, state):
    turn, dice, orders = club.campaign.turn, club.dice(state.turn), {}
    for side, seat in club.seats.items():
        for key, order in grid.bot_orders(state, side, club.table_dice()).items():
            ordering.give_order(seat, club.campaign.squads.get(key=key), order, turn.key, "")
            orders[key] = order
        set_ready(seat, turn.key, True)
    club.tick()

    progress = grid.move(state, orders, dice)
    battles = {battle.subject: battle for battle in turn.battles.all()}
    assert battles.keys() == {fight.attacker for fight in progress.state.battles}
    reports = {
        fight.attacker: settle(club, battles[fight.attacker], progress.state, fight, dice)
        for fight in progress.state.battles
    }
    club.tick()
    return grid.close(progress, reports)[0]


def settle(club, battle, state, fight, dice):
    if club.chance(0.3):
        club.leave_to_dice(battle, fight.parties)
        return grid.fight_by_dice(state, fight, dice)[0]
    report = grid.fight_by_dice(state, fight, club.table_dice())[0]
    reporter, other = club.random.sample(fight.parties, 2)
    club.report(battle, reporter, codec.dump(report))
    if club.chance(0.3):
        club.dispute(battle, other)
        club.rule(battle, {"winner": other})
        return replace(report, winner=other)
    club.confirm(battle, other)
    return report
