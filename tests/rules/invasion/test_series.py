from hypothesis import given
from hypothesis import strategies as st

from campaign.rules import codec, invasion
from campaign.rules.house_rules import idle
from campaign.rules.invasion import Ladder, Outcome, Role, Rules, Status

RULES = st.builds(
    Rules,
    series=st.integers(1, 4),
    series_draw=st.sampled_from(["replay", "defender"]),
    max_repeats=st.none() | st.integers(0, 2),
)
GAMES = st.lists(st.tuples(st.sampled_from(Outcome), st.booleans()), max_size=20)


@given(RULES, GAMES)
def test_a_series_goes_to_whoever_first_has_enough_wins(rules, games):
    ladder, played = invasion.start(rules), []
    for outcome, crossings_taken in games:
        ladder, events = invasion.advance(ladder, outcome, crossings_taken=crossings_taken)
        played.append(outcome)
        held = played.count("time") if rules.series_draw == "defender" else 0
        won, lost = played.count("invader"), played.count("defender") + held
        assert ladder.wins == {Role.INVADER: won, Role.DEFENDER: lost}
        assert (ladder.status == Status.CONQUERED) == (won == rules.series)
        assert (ladder.status == Status.EXPELLED) == (lost == rules.series)
        assert ladder.status != Status.ABANDONED
        assert (ladder.may_counterattack, ladder.may_hold, ladder.siege_days) == (False, None, 0)
        assert [event.rule for event in events] == ["I16"] * (2 - ladder.running)
        assert codec.load(Ladder, codec.dump(ladder)) == ladder
        if not ladder.running:
            break


def test_each_form_of_invasion_leaves_the_others_rules_idle():
    assert idle(Rules()) == {"series_draw"}
    of_the_ladder = {"garrisons", "garrison_holds", "capital_fortress", "max_repeats"}
    assert idle(Rules(series=1)) == of_the_ladder
