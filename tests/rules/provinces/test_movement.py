"""Orders, movement, scouting and the kinds of battle: P5 to P21, P39."""

import pytest

from tests.rules.provinces.board import holds

RICH = "red: {race: men, treasury: 100}, blue: {race: men}, green: {race: men}"
FORTS = "b: {fort: true}, d: {fort: true}"


def recruit(at="b", army="r1", regiment="x", unit="spear", count=1, side="red"):
    return (
        f"{{side: {side}, at: {at}, army: {army}, regiment: {regiment}, unit: {unit}, "
        f"count: {count}}}"
    )


@pytest.mark.parametrize(
    "order",
    [
        "attack: b",
        "march: b",
        "march: nowhere",
        "scout: b, with: {r1a: 3}",
        "scout: d",
        "scout: d, with: {r1a: 11}",
        "scout: d, with: {r1b: 4}",
        "scout: d, with: {r2a: 3}",
        "scout: d, with: {r1a: 6, r1b: -1}",
        "scout: d, with: {r1a: 3, r1c: 1}",
    ],
)
def test_impossible_orders_are_refused(order):
    holds(
        "r1 b: 20 spear, 3 spear, 1 troll; r2 b: 9 spear",
        f"orders: {{r1: {{{order}}}}}",
        expect="refused: [r1], regiments: {r1a: {at: b}}",
    )


def test_orders_for_neutrals_and_for_nobody_are_refused():
    holds(
        "n1 c: 5 spear",
        "orders: {n1: {hold: true}, x: {march: a}}, regroup: {n1a: y, z: y}",
        expect="refused: [n1, n1a, x, z]",
    )


def test_one_figure_stays_behind_the_scouts():
    order = "orders: {r1: {scout: d, with: {r1a: 4}}}"
    holds("r1 b: 4 spear", order, expect="refused: [r1]")
    holds("r1 b: 4 spear, 1 troll", order, expect="refused: [], regiments: {r1a: {count: 4}}")


@pytest.mark.parametrize(
    "entry",
    [
        recruit(at="a", army="r2"),
        recruit(at="d", army="r9"),
        recruit(army="r2"),
        recruit(army="b1"),
        recruit(unit="dragon"),
        recruit(count=0),
        recruit(count=11),
        recruit(side="neutral"),
    ],
)
def test_impossible_recruiting_is_refused(entry):
    holds(
        "r1 b: 5 spear; r2 a: 5 spear; b1 e: 5 spear",
        f"recruit: [{entry}]",
        sides=RICH,
        provinces=FORTS,
        expect="refused: [x], treasury: {red: 100}, regiments: {x: null}",
    )


def test_recruits_join_only_their_own_type_in_their_own_army_at_their_price():
    entries = [recruit(regiment=key, count=2) for key in ("r1a", "r1b", "r2a", "b1a")]
    holds(
        "r1 b: 5 spear, 5 levy; r2 b: 5 spear; b1 e: 5 spear",
        f"recruit: [{', '.join(entries)}]",
        sides=RICH,
        provinces=FORTS,
        units="spear: {race: men, kind: warrior, cost: 10, price: 12}, "
        "levy: {race: men, kind: warrior, cost: 1}",
        expect="refused: [b1a, r1b, r2a], treasury: {red: 76}, regiments: {r1a: {count: 7}}",
    )


def test_only_a_force_in_the_open_stops_recruiting():
    turn = f"recruit: [{recruit()}], dice: {{march.b1: 1}}"
    holds("b1 b: 5 spear", turn, sides=RICH, provinces=FORTS, expect="refused: [x]")
    holds("b1 b hidden: 5 spear", turn, sides=RICH, provinces=FORTS, expect="refused: []")


def test_an_army_emptied_and_refilled_by_regrouping_lives_on():
    holds(
        "r1 b: 5 spear; r2 b: 6 spear; r3 b: 7 spear",
        "regroup: {r3a: r2, r2a: r1, r1a: r2}, orders: {r1: {march: a}, r3: {march: a}}",
        expect="refused: [r3], regiments: {r2a: {at: a}, r1a: {at: b}, r3a: {at: b}}",
    )


@pytest.mark.parametrize(
    "armies",
    [
        "r1 c: 5 spear; r2 c hidden: 5 spear",
        "r1 c hidden: 5 spear; r2 c: 5 spear",
        "r1 c: 5 spear; r2 c: 5 spear; n1 c: 5 spear",
        "r1 c: 5 spear; r2 b: 5 spear",
    ],
)
def test_regrouping_needs_free_armies_in_one_province(armies):
    holds(armies, "regroup: {r1a: r2}", expect="refused: [r1a]")


def test_regiments_split_and_merge_in_the_order_listed_after_regrouping():
    holds(
        "r1 b: 20 spear; r2 b: 6 spear",
        "regroup: {r2a: r1}, orders: {x: {march: a}, r2: {hold: true}}, shift: ["
        "{regiment: r2a, into: r1a}, {regiment: r1a, into: xa, count: 24, army: x}, "
        "{regiment: xa, into: xb, count: 4, army: x}, {regiment: xa, into: r1a, count: 1}]",
        expect="refused: [r2], regiments: {r2a: null, r1a: {count: 3, at: b}, "
        "xa: {count: 19, at: a}, xb: {count: 4, army: x}}",
    )


@pytest.mark.parametrize(
    "shift",
    [
        "into: r1a",
        "into: r1b",
        "into: r2a",
        "into: r3a",
        "into: b1a",
        "into: x",
        "into: x, army: r1, count: 0",
        "into: x, army: r1, count: 6",
        "into: x, army: r2, count: 1",
        "into: x, army: b1, count: 1",
        "into: b1a, army: r1, count: 1",
        "into: r1c, army: r1, count: 1",
    ],
)
def test_an_impossible_split_or_merge_is_refused(shift):
    holds(
        "r1 c: 5 spear, 1 troll, 2 spear; r2 a: 5 spear; r3 c hidden: 5 spear; b1 e: 5 spear",
        f"shift: [{{regiment: r1a, {shift}}}]",
        expect="refused: [r1a], regiments: {r1a: {count: 5}, x: null}",
    )


def test_the_cap_stops_only_figures_that_change_armies():
    holds(
        "r1 b: 9 spear, 9 spear; r2 b: 2 spear",
        "shift: [{regiment: r1b, into: r1a}, {regiment: r2a, into: r1a, count: 1}]",
        rules="army_value_cap: 100",
        expect="refused: [r2a], regiments: {r1a: {count: 18}, r2a: {count: 2}}",
    )


def test_the_cap_on_an_armys_value():
    holds(
        "r1 b: 9 spear; r2 b: 1 spear",
        f"recruit: [{recruit(count=2)}, {recruit(regiment='y')}], regroup: {{r2a: r1}}",
        sides=RICH,
        provinces=FORTS,
        rules="army_value_cap: 100",
        expect="refused: [r2a, x], regiments: {y: {count: 1}}",
    )


def test_a_hidden_army_is_not_pinned_and_blocks_no_capture():
    holds(
        "r1 c hidden: 5 spear; n1 c: 5 spear; b1 d: 5 spear; g1 b hidden: 5 spear",
        "orders: {r1: {march: f}, b1: {attack: b}}, dice: {march.r1: 1, march.g1: 1}",
        expect="refused: [], battles: {}, owners: {b: blue}, regiments: {g1a: {hidden: true}}",
    )


def test_an_army_hidden_in_a_province_that_its_side_takes_comes_out():
    holds(
        "r1 b: 5 spear; r2 b: 5 spear",
        "orders: {r1: {march: c}, r2: {attack: c}}, dice: {march.r1: 1}",
        expect="owners: {c: red}, regiments: {r1a: {hidden: false}}",
    )


def test_a_march_home_is_judged_by_the_owner_at_the_start():
    holds(
        "r1 a: 5 spear; b1 d: 5 spear",
        "orders: {r1: {march: b}, b1: {attack: b}}, dice: {march.r1: 1}",
        expect="battles: {b: {kind: attack, attacker: blue}}",
    )


def test_monsters_capture_with_a_warrior_already_there_unless_he_is_out_scouting():
    armies = "r1 b: 1 troll; r2 c: 3 spear, 1 troll"
    holds(armies, "orders: {r1: {attack: c}}", expect="owners: {c: red}")
    scouting = "orders: {r1: {attack: c}, r2: {scout: f, with: {r2a: 3}}}"
    holds(armies, scouting, expect="owners: {c: null}")


@pytest.mark.parametrize(("die", "where"), [(10, "b"), (11, "d")])
def test_a_die_settles_an_even_head_on(die, where):
    holds(
        "r1 b: 5 spear; r2 b: 5 spear; b1 d: 1 captain 50",
        "orders: {r1: {attack: d}, r2: {attack: d}, b1: {attack: b}}, "
        f"dice: {{head_on.b.d: {die}}}",
        expect=f"battles: {{{where}: {{kind: meeting, values: {{red: 100, blue: 100}}}}}}",
    )


def test_an_army_that_starts_hidden_is_never_halted():
    holds(
        "r1 c hidden: 5 spear; b1 d: 50 spear",
        "orders: {r1: {attack: d}, b1: {attack: c}}",
        expect="battles: {}, owners: {d: red, c: blue}",
    )


def test_a_discovered_army_or_a_standoff_makes_a_meeting():
    meeting = "battles: {d: {kind: meeting, values: {red: 100}}}"
    armies = "r1 b: 5 spear; r2 {}: 5 spear; b1 d: 5 spear"
    turn = "orders: {r1: {attack: d}, r2: {march: d}}, dice: {march.r2: 20}"
    holds(armies.format("b"), turn, expect=meeting)
    holds(armies.format("d"), "orders: {r1: {attack: d}}", expect=meeting)


def test_among_those_who_did_not_attack_value_comes_before_id():
    armies, turn = "r1 b: 1 spear; b1 c: 5 spear; g1 c: {} spear", "orders: {r1: {attack: c}}"
    holds(armies.format(6), turn, expect="battles: {c: {parties: [green, red], kind: meeting}}")
    holds(armies.format(5), turn, expect="battles: {c: {parties: [blue, red]}}")


def test_the_best_scouting_report_counts_and_misses_the_hidden_and_the_absent():
    holds(
        "r1 b: 9 spear; r2 b: 9 spear; b1 d: 9 spear; g1 d hidden: 7 levy",
        "orders: {r1: {scout: d, with: {r1a: 3}}, r2: {scout: d, with: {r2a: 3}}, "
        "b1: {scout: e, with: {b1a: 4}}}, "
        "dice: {stealth.r1: 1, scouting.r1: 1, stealth.r2: 1, scouting.r2: 20, march.g1: 1}",
        expect="views: {red: {scouted: {d: {parties: [blue], headcount: 5, units: {spear: 5}}}}}",
    )


def test_a_19_that_succeeds_and_a_2_that_fails_are_not_special():
    holds(
        "r1 b: 9 spear; b1 d: 9 spear",
        "orders: {r1: {scout: d, with: {r1a: 3}}}, dice: {stealth.r1: 19, scouting.r1: 2}",
        races="men: {stealth: 19, scouting: 1}",
        expect="battles: {}, views: {red: {scouted: {d: {parties: [blue], headcount: null}}}}",
    )


def test_only_the_first_discovered_scouts_are_ambushed():
    holds(
        "r1 b: 9 spear; g1 f: 9 spear; b1 d: 9 spear",
        "orders: {r1: {scout: d, with: {r1a: 3}}, g1: {scout: d, with: {g1a: 3}}}, "
        "dice: {stealth.r1: 20, stealth.g1: 20}",
        expect="battles: {d: {kind: ambush, parties: [blue, green]}}, regiments: {g1a: {count: 9}}",
    )


def test_a_battle_leaves_no_room_for_an_ambush():
    holds(
        "r1 b: 9 spear; g1 f: 9 spear; b1 d: 9 spear",
        "orders: {r1: {scout: d, with: {r1a: 3}}, g1: {attack: d}}, dice: {stealth.r1: 20}",
        expect="battles: {d: {kind: attack}}, views: {red: {scouted: {}}}",
    )


def test_an_ambush_of_nobody_is_no_battle_but_neutrals_commit_all():
    turn = "orders: {r1: {scout: d, with: {r1a: 3}}}, dice: {stealth.r1: 20}, "
    turn += "battles: {d: {ambush: {}}}"
    holds("r1 b: 9 spear; b1 d: 9 spear", turn, expect="battles: {}, turn: 2")
    holds("r1 b: 9 spear; n1 d: 9 spear", turn, expect="battles: {d: {values: {neutral: 90}}}")


def test_fog_settings():
    armies = "r1 a: 5 spear; b1 e: 5 spear; g1 c hidden: 5 spear"
    holds(armies, rules="fog: owners", expect="views: {red: {owners: {f: green}, forces: {}}}")
    holds(armies, rules="fog: none", expect="views: {red: {forces: {e: [blue], c: null}}}")


def test_income_and_its_minimum():
    holds(
        "",
        "",
        provinces="a: {income: 30}, b: {income: 5}, d: {income: 1}, f: {owner: null}",
        rules="minimum_income: 20",
        expect="treasury: {red: 35, blue: 20, green: 0}",
    )
