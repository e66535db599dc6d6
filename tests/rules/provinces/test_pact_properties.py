"""What holds of pacts and gifts in any war. `test_properties` shuffles these wars' orders."""

from dataclasses import replace
from itertools import permutations

import pytest

from campaign.rules import provinces as war
from campaign.rules.provinces import events
from tests.rules.provinces.wars import SIDES, random_war


@pytest.fixture(scope="module")
def turns():
    return [turn for seed in range(100, 130) for turn in random_war(seed, diplomacy=True)]


def happened(turn, kind):
    return [e for e in turn.progress.events + turn.closed.events if isinstance(e, kind)]


def coins(state):
    return sum(side.treasury for side in state.sides.values())


def known(side, progress, closed):
    told = [event for event in progress.events + closed.events if event.known_to(side)]
    return war.side_view(progress, side), war.side_view(closed.state, side), told


def test_sides_at_peace_begin_no_battle_and_no_invasion(turns):
    beside_a_pact = 0
    for turn in turns:
        pairs = [b.parties for b in turn.progress.battles.values() if not b.carried]
        pairs += [(e.invader, e.defender) for e in happened(turn, events.InvasionOpened)]
        assert all(turn.state.hostile(*pair) for pair in pairs)
        beside_a_pact += len(pairs) * bool(turn.state.pacts)
    assert beside_a_pact > 100


def test_land_passes_between_friends_only_as_a_gift_or_by_an_older_fight(turns):
    ceded = 0
    for turn in turns:
        state = turn.state
        for taken in happened(turn, events.Captured):
            if pact := state.pact(taken.side, taken.previous):
                invasion, battle = (m.get(taken.province) for m in (state.invasions, state.carried))
                assert (invasion.opened if invasion else battle.turn) < pact.since
        gifts = {e.gift.province for e in happened(turn, events.GiftArrived) if e.gift.province}
        explained = gifts | {taken.province for taken in happened(turn, events.Captured)}
        assert {
            key for key, _ in turn.closed.state.owners.items() - state.owners.items()
        } <= explained
        ceded += len(gifts)
    assert ceded > 20


def test_gifts_neither_make_nor_lose_a_coin(turns):
    for turn in turns:
        spent = sum(event.paid for event in happened(turn, events.Recruited))
        income = sum(event.coins for event in happened(turn, events.IncomePaid))
        on_the_road = sum(gift.coins for gifts in turn.progress.gifts.values() for gift in gifts)
        assert coins(turn.progress.state) + on_the_road == coins(turn.state) - spent
        assert coins(turn.closed.state) == coins(turn.state) - spent + income
        assert min(side.treasury for side in turn.progress.state.sides.values()) >= 0
    assert sum(event.gift.coins for turn in turns for event in happened(turn, events.GiftArrived))


def test_the_order_of_signings_denunciations_and_pacts_does_not_matter(turns):
    for turn in turns:
        dealings = turn.options["dealings"]
        mirrored = war.Dealings(
            signed=tuple(replace(each, sides=each.sides[::-1]) for each in dealings.signed[::-1]),
            denounced=dealings.denounced[::-1],
            annulled=tuple(sides[::-1] for sides in dealings.annulled[::-1]),
        )
        options = turn.options | {"dealings": mirrored}
        assert war.close(turn.progress, turn.reports, turn.dice, **options) == turn.closed


def test_a_view_is_blind_to_any_pact_of_other_sides(turns):
    """With an ally among those two, this is also its ally's ally's sight."""
    with_an_ally = 0
    for turn in turns:
        state, view = turn.state, war.side_view(turn.state, "red")
        own = tuple(pact for pact in state.pacts if "red" in pact.sides)
        for theirs in ((), *((war.Pact(sides=("blue", "green"), kind=k),) for k in war.PactKind)):
            assert war.side_view(replace(state, pacts=theirs + own), "red") == view
        with_an_ally += len(state.allies("red")) == 1
    assert with_an_ally > 20


def test_an_allys_ally_far_away_changes_nothing_in_a_whole_turn(turns):
    far = {"far": war.Province(borders=("end",)), "end": war.Province(borders=("far",))}
    troops = {"far.0": war.Regiment("spear", 9)}
    for turn in turns:
        state = turn.state
        if not state.allies("red") or state.allies("red")[0] in war.sides_out(turn.closed.state):
            continue
        pact = war.Pact(sides=war.pair(state.allies("red")[0], "grey"), kind=war.PactKind.ALLIANCE)
        changed = replace(
            state,
            world=replace(state.world, provinces=state.world.provinces | far),
            sides=state.sides | {"grey": war.Side("men")},
            owners=state.owners | {"far": "grey"},
            armies=state.armies
            | {
                "far": war.Army("grey", "far", troops),
                "end": war.Army(war.NEUTRAL, "end", {"end.0": war.Regiment("spear", 5)}),
            },
            pacts=(*state.pacts, pact),
        )
        scout = war.Orders(armies={"far": war.Order(war.OrderKind.SCOUT, "end", {"far.0": 3})})
        dice = replace(turn.dice, fixed={"stealth.far": 1, "scouting.far": 1})
        progress = war.move(changed, turn.orders | {"grey": scout}, dice)
        closed = war.close(progress, turn.reports, dice, **turn.options)
        assert "end" in war.side_view(progress, pact.partner("grey")).scouted
        assert known("red", progress, closed) == known("red", turn.progress, turn.closed)


def test_a_denunciation_is_told_only_to_its_two_sides_and_only_as_the_next_turn_opens(turns):
    """`move` is not given denunciations at all, so nothing in the turn can depend on one."""
    told = 0
    for turn in turns:
        for side, partner in permutations(SIDES, 2):
            dealings = turn.options["dealings"]
            more = replace(
                dealings, denounced=(*dealings.denounced, war.Denunciation(side, partner))
            )
            [third] = set(SIDES) - {side, partner}
            if not turn.state.pact(side, partner) or side > partner:
                continue
            closed = war.close(
                turn.progress, turn.reports, turn.dice, **turn.options | {"dealings": more}
            )
            assert known(third, turn.progress, closed) == known(third, turn.progress, turn.closed)
            told += any(
                isinstance(event, events.PactDenounced) and event.known_to(partner)
                for event in closed.events
            )
    assert told > 50


def test_bots_keep_their_pacts_and_give_no_refused_order(turns):
    for turn in turns[::2]:
        state = turn.state
        views = war.side_views(state).items()
        orders = {side: war.bot_orders(state.world, view, turn.dice) for side, view in views}
        progress = war.move(state, orders, turn.dice)
        assert not [event for event in progress.events if event.kind.endswith("refused")]
