from dataclasses import replace

import pytest

from campaign.rules import codec, invasion
from campaign.rules.errors import RuleError
from campaign.rules.events import dump_events, load_events
from campaign.rules.invasion import Ladder, Mode, Role, Rules, Status


def successors(ladder):
    found = list(invasion.prospects(ladder).values())
    if ladder.may_counterattack:
        found.append(invasion.declare_counterattack(ladder)[0])
    # Counters that no move reads would make the states endless.
    capped = ladder.rules.max_repeats is not None
    return {replace(one, siege_days=0, repeats=one.repeats * capped) for one in found}


def reachable(ladder):
    seen, waiting = {ladder}, [ladder]
    while waiting:
        new = successors(waiting.pop()) - seen
        seen |= new
        waiting += new
    return seen


def after(*outcomes, **rules):
    ladder = invasion.start(Rules(**rules))
    for outcome in outcomes:
        ladder, _ = invasion.advance(ladder, outcome)
    return ladder


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules((9, 4, 1), 3, capital_fortress=False), Rules((8, 7, 3), max_repeats=1)],
)
def test_either_side_can_win_from_every_state_without_the_other_giving_up(rules):
    running = {state for state in reachable(invasion.start(rules)) if state.running}
    assert {state.stage for state in running} == set(range(1, 12))
    assert {state.mode for state in running} == set(Mode)
    for state in running:
        assert {Status.CONQUERED, Status.EXPELLED} <= {end.status for end in reachable(state)}
        assert codec.load(Ladder, codec.dump(state)) == state


@pytest.mark.parametrize(
    ("mode", "holder", "attackers"),
    [
        (Mode.ASSAULT, Role.DEFENDER, (Role.INVADER,)),
        (Mode.GARRISON, Role.INVADER, (Role.DEFENDER,)),
        (Mode.MEETING, None, (Role.INVADER, Role.DEFENDER)),
        (Mode.GENERAL, None, (Role.INVADER, Role.DEFENDER)),
        (Mode.RETURN, None, (Role.INVADER, Role.DEFENDER)),
    ],
)
def test_who_must_attack_and_who_may_hold(mode, holder, attackers):
    ladder = Ladder(mode=mode)
    assert (ladder.may_hold, ladder.must_attack) == (holder, attackers)


def test_stage_five_is_fought_on_the_map_of_stage_four():
    ladder = after("invader", "invader", "invader", "time")
    assert (ladder.stage, ladder.map_slot) == (5, 4)


def test_events_say_what_counted_and_survive_storage():
    ladder, events = invasion.advance(after(max_repeats=0), "invader", crossings_taken=False)
    fought, ended = events
    assert (fought.rule, fought.reported, fought.outcome) == ("I6", "invader", "time")
    assert (ended.rule, ended.status, ladder.winner) == ("max_repeats", "abandoned", "defender")
    assert load_events(dump_events(events)) == events


def test_garrisons_can_be_agreed_until_they_are_fought_for():
    ladder = invasion.agree_garrisons(after(*["invader"] * 9), (1, 7, 3))
    ladder, _ = invasion.advance(ladder, "defender")
    assert (ladder.stage, ladder.mode) == (7, Mode.GARRISON)
    with pytest.raises(RuleError, match="cannot be moved"):
        invasion.agree_garrisons(ladder, (10, 6, 2))
