"""The sheet's actions, and each of their refusals."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.core.models import Step, Turn
from campaign.core.refusals import Refusal
from campaign.map.models import Army, Regiment
from campaign.orders import sheets
from campaign.orders.actions import set_ready
from campaign.orders.models import Entry
from campaign.provinces.orders import actions
from campaign.provinces.orders.storage import orders_of
from campaign.rules import provinces as rules
from campaign.rules.errors import RuleError
from campaign.turns.actions.records import replay
from tests.history.play import exported, load
from tests.support.cast import tick
from tests.support.war import army, attack, make_war, move

MARCH = rules.Order(rules.OrderKind.MARCH, "a")


@pytest.fixture
def turn(cast):
    return cast.campaign.turn.key


def written(cast):
    return orders_of(cast.campaign.turn).get("red", rules.Orders())


def test_a_saved_order_is_played_without_ready(cast, turn):
    actions.give_order(cast.player, turn, "r1", MARCH)
    move(cast)
    assert Army.objects.get(key="r1").province.key == "a"


def test_ready_with_no_orders_is_a_deliberate_hold(cast, turn):
    set_ready(cast.player, turn, True)
    assert sheets.silent_sides(cast.campaign.turn) == {"blue", "green"}
    set_ready(cast.teammate, turn, False)
    assert sheets.silent_sides(cast.campaign.turn) == {"red", "blue", "green"}


def test_the_last_ready_moves_the_armies(db):
    cast = make_war(resolve_when_ready=True)
    cast.campaign.sides.filter(key="green").update(is_automated=True)
    first = cast.campaign.turn
    actions.write_whole_sheet(first, cast.campaign.sides.get(key="green"), rules.Orders())
    for seat in (cast.player, cast.enemy):
        set_ready(seat, first.key, True)
    tick(cast.campaign)
    first.refresh_from_db()
    assert first.phase != Turn.Phase.ORDERS


@pytest.mark.parametrize(
    ("key", "order", "cause"),
    [
        ("r1", attack("e"), "not adjacent"),
        ("b1", rules.HOLD, "no such army"),
        ("r1", rules.Order(rules.OrderKind.SCOUT, "d", {"r1a": 11}), "not 110"),
        ("r1", rules.Order(rules.OrderKind.SCOUT, "d", {"r1b": 1}), "Only warriors"),
    ],
)
def test_an_impossible_order_changes_nothing(cast, turn, key, order, cause):
    with pytest.raises(RuleError, match=cause):
        actions.give_order(cast.player, turn, key, order)
    assert not cast.campaign.turn.sheets.exists()


def test_a_teammate_is_replaced_only_by_naming_his_line(cast, turn):
    actions.give_order(cast.teammate, turn, "r1", MARCH)
    with pytest.raises(actions.Overwrites) as caught:
        actions.give_order(cast.player, turn, "r1", attack("d"))
    assert written(cast).armies == {"r1": MARCH}
    seen = caught.value.entry.revision
    actions.give_order(cast.player, turn, "r1", attack("d"), seen)
    with pytest.raises(Refusal, match="just been changed"):
        actions.undo(cast.teammate, turn, seen)
    assert written(cast).armies == {"r1": attack("d")}


def test_the_same_order_twice_is_no_conflict(cast, turn):
    for seat in (cast.teammate, cast.player):
        actions.give_order(seat, turn, "r1", MARCH)
    assert Entry.objects.get().author == cast.teammate


def test_the_enemy_cannot_undo_a_line(cast, turn):
    line = actions.give_order(cast.player, turn, "r1", MARCH).draft.entries[0]
    with pytest.raises(Refusal):
        actions.undo(cast.enemy, turn, line.revision)
    assert written(cast).armies


def test_a_late_or_stale_sheet_is_refused(cast, turn):
    Turn.objects.update(orders_due=timezone.now() - timedelta(seconds=1))
    with pytest.raises(Refusal, match="deadline for orders has passed"):
        actions.give_order(cast.player, turn, "r1", MARCH)
    move(cast)
    with pytest.raises(Refusal, match="turn that is over"):
        set_ready(cast.player, turn, True)


def test_recruits_join_a_regiment_of_their_type_or_form_one(cast, turn):
    for join in (True, False):
        actions.recruit(cast.player, turn, at="b", army="r1", unit="spear", figures=3, join=join)
    move(cast)
    counts = Army.objects.get(key="r1").regiments.values_list("count", flat=True)
    assert sorted(counts) == [1, 3, 43]


def test_a_new_army_has_its_number_and_name_before_it_is_on_the_map(cast, turn):
    draft = actions.recruit(cast.player, turn, at="a", unit="spear", figures=10).draft
    new = Army.objects.get(on_map=False)
    assert (draft.plan.treasury, draft.names[new.key]) == (0, "Army 2")
    actions.rename_army(cast.player, turn, new.key, "Levy")
    actions.give_order(cast.player, turn, new.key, rules.Order(rules.OrderKind.MARCH, "b"))
    move(cast)
    new.refresh_from_db()
    assert (str(new), new.on_map, new.province.key) == ("Levy", True, "b")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"figures": 11}, "treasury has only 100"),
        ({"figures": 0}, "at least one"),
        ({"at": "e"}, "own provinces"),
        ({"at": "nowhere"}, "no such province"),
        ({"unit": "dragon"}, "own race"),
        ({"army": "b1"}, "no such army"),
        ({"army": "r1"}, "another province"),
    ],
)
def test_a_refused_recruit_leaves_no_army_behind(cast, turn, change, cause):
    with pytest.raises((Refusal, RuleError), match=cause):
        actions.recruit(cast.player, turn, **{"at": "a", "unit": "spear", "figures": 1} | change)
    assert (Army.objects.count(), Entry.objects.count()) == (2, 0)


def test_an_undo_asks_before_it_takes_other_lines_with_it(cast, turn):
    bought = actions.recruit(cast.player, turn, at="b", unit="spear", figures=5).draft.entries[0]
    actions.give_order(cast.teammate, turn, bought.data["army"], attack("c"))
    with pytest.raises(actions.Breaks) as caught:
        actions.undo(cast.player, turn, bought.revision)
    assert Entry.objects.count() == 2
    actions.undo(cast.player, turn, bought.revision, [e.revision for e in caught.value.entries])
    assert Entry.objects.count() == 0
    again = actions.recruit(cast.player, turn, at="a", unit="spear", figures=1).draft
    assert list(again.names.values()) == ["Army 1", "Army 2"]


def test_a_regiment_that_goes_back_leaves_no_line(cast, turn):
    actions.regroup(cast.player, turn, source="r1", regiments=["r1b"])
    new = written(cast).regroup["r1b"]
    with pytest.raises(Refusal, match="no longer in this army"):
        actions.regroup(cast.teammate, turn, source="r1", regiments=["r1b"])
    actions.regroup(cast.teammate, turn, source=new, regiments=["r1b"], army="r1")
    assert written(cast) == rules.Orders()


def test_a_transfer_asks_before_it_spoils_the_scouts(cast, turn):
    actions.give_order(cast.player, turn, "r1", rules.Order(rules.OrderKind.SCOUT, "d", {"r1a": 3}))
    with pytest.raises(actions.Breaks):
        actions.regroup(cast.player, turn, source="r1", regiments=["r1a"])


def test_only_own_armies_are_renamed_and_only_by_a_side_in_the_war(cast, turn):
    with pytest.raises(Refusal, match="no such army"):
        actions.rename_army(cast.player, turn, "b1", "Cowards")
    with pytest.raises(Refusal, match="no side"):
        set_ready(cast.spectator, turn, True)
    cast.player.side.is_out = True
    with pytest.raises(Refusal, match="out of the war"):
        set_ready(cast.player, turn, True)


def musters():
    """Each red army's regiments on the map, the oldest army first."""
    armies = Army.objects.filter(side__key="red", on_map=True)
    return [sorted(each.regiments.values_list("count", "items")) for each in armies]


def test_an_undone_armys_key_is_not_given_again(cast, turn):
    bought = actions.recruit(cast.player, turn, at="b", unit="spear", figures=5).draft.entries[0]
    actions.undo(cast.teammate, turn, bought.revision)
    draft = actions.regroup(cast.teammate, turn, source="r1", regiments=["r1b"]).draft
    with pytest.raises(RuleError, match="no such army"):
        actions.give_order(cast.player, turn, bought.data["army"], MARCH)
    assert list(draft.names.values()) == ["Army 1", "Army 2"]


def test_recruits_join_a_regiment_that_was_transferred_or_split_off(cast, turn):
    actions.regroup(cast.player, turn, source="r1", regiments=["r1a"])
    new = written(cast).regroup["r1a"]
    actions.recruit(cast.player, turn, at="b", army=new, unit="spear", figures=3)
    actions.split(cast.player, turn, source=new, regiment="r1a", figures=10, army="r1")
    actions.recruit(cast.player, turn, at="b", army="r1", unit="spear", figures=2)
    move(cast)
    assert musters() == [[(1, 0), (12, 0)], [(33, 0)]]


def test_items_stay_in_a_split_and_go_along_in_a_merge(db):
    troops = army("red", "b", a=("spear", 40), b=("spear", 5), c=("spear", 2))
    for key, cost in [("a", 7), ("b", 20)]:
        troops["regiments"][key]["items"] = cost
    cast = make_war({"armies": {"r1": troops}})
    player, turn = cast.player, cast.campaign.turn.key
    actions.merge(player, turn, source="r1", regiments=["c", "b", "a"])
    actions.split(player, turn, source="r1", regiment="a", figures=45, army="r1")
    actions.regroup(player, turn, source="r1", regiments=[written(cast).shifts[-1].into])
    move(cast)
    assert musters() == [[(2, 27)], [(45, 0)]]
    assert Regiment.objects.get(count=2).key == "a"
    step = Step.objects.get(kind=Step.Kind.MOVE)
    assert replay(step) == step.after


def test_undoing_a_split_asks_about_what_hangs_on_it(cast, turn):
    [line] = actions.split(cast.player, turn, source="r1", regiment="r1a", figures=9).draft.entries
    actions.give_order(cast.teammate, turn, line.data["army"], MARCH)
    with pytest.raises(actions.Breaks) as caught:
        actions.undo(cast.player, turn, line.revision)
    assert [entry.kind for entry in caught.value.entries] == ["order"]


def test_an_export_keeps_splits_and_traces(cast, turn):
    actions.split(cast.player, turn, source="r1", regiment="r1a", figures=9)
    last = actions.split(cast.player, turn, source="r1", regiment="r1a", figures=4).draft.entries[
        -1
    ]
    actions.undo(cast.teammate, turn, last.revision)
    copy = load(exported(cast.master), cast.stranger).campaign
    assert orders_of(copy.turn)["red"] == written(cast)
    [trace] = sheets.traces_of(copy.turn.sheets.get())
    assert (trace.data, str(trace.removed_by)) == (last.data, "Teammate")
