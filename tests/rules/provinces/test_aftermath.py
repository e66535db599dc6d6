"""Reports, the aftermath, invasions and carried battles: P19, P24 to P37, I15."""

import pytest

from tests.rules.provinces.board import holds

ARMIES = "r1 b: 30 spear, 10 spear; b1 d: 20 spear, 10 spear, 10 spear"
CORNERED = "e: {owner: green}"
TWO_WAYS = "f: {owner: blue}"
MARKED = "d: {invasion: true}"
ATTACK = "orders: {r1: {attack: d}}"


def battle(regiments="", result=None, winner=None, more="", dice="", orders="r1: {attack: d}"):
    verdict = f"verdict: {{result: {result}, winner: {winner or 'null'}}}, " if result else ""
    report = f"{{{verdict}regiments: {{{regiments}}}, {more}}}"
    return f"orders: {{{orders}}}, dice: {{{dice}}}, battles: {{d: {report}}}"


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        (battle("b1a: {fallen: 1, end: reserve}"), "reserve"),
        (battle("b1a: {left: 9}"), "from 1 to 8"),
        (battle("b1a: {left: 5, end: melee}"), "did not leave"),
        (battle("b1a: {panic: true}"), "did not leave"),
        (battle("x: {}"), "turns[1]: battles.d: Regiment x"),
        (battle(more="refuge: {blue: f}"), "refuge"),
        (battle(more="withdraw: [green]"), "green"),
        (battle(more="ambush: {b1a: 1}"), "No ambush"),
        (battle(result="draw", winner="red"), "no winner"),
        (battle(result="rout", winner="green"), "one of the two"),
        (battle(orders=""), "no battle"),
        (battle(dice="march.r1: 21"), "1 to 20"),
        ("invasions: {d: [time]}", "no invasion"),
        ("orders: {r1: {attack: d, march: a}}", "only one order"),
    ],
)
def test_a_wrong_turn_is_an_error(turn, words):
    holds(ARMIES, turn, expect=f"error: '{words}'")


def test_panic_deserts_on_any_turn_and_the_fallen_count_once():
    turn = battle("b1b: {left: 8, panic: true, fallen: 4}, r1b: {left: 4, fallen: 1}")
    holds(ARMIES, turn, expect="battles: {d: {losses: {blue: 100, red: 10}}}")


def test_an_attacker_who_never_crossed_can_lose_or_win_by_verdict():
    never = "crossed: false"
    holds(ARMIES, battle("r1a: {fallen: 9}", more=never), expect="battles: {d: {result: rout}}")
    holds(ARMIES, battle("", "victory", "red", never), expect="owners: {d: red}")


def test_a_club_sets_its_own_table():
    holds(
        "r1 b: 5 spear; b1 d: 5 spear",
        battle("b1a: {fallen: 1}"),
        rules="table: [{draw: 0, victory: 10}]",
        expect="battles: {d: {result: victory}}",
    )


def test_a_refuge_without_a_battle_beats_the_one_marched_from_which_beats_the_first():
    armies = "r1 b: 40 spear; b1 f: 40 spear; g1 c: 40 spear; b2 f: 40 spear"
    orders = "r1: {attack: d}, b1: {march: d}"
    turn = battle("", "victory", "red", orders=orders)
    holds(armies, turn, provinces=TWO_WAYS, expect="regiments: {b1a: {at: f}}")
    turn = battle("", "victory", "red", orders=orders + ", g1: {attack: f}")[:-1] + ", f: {}}"
    holds(armies, turn, provinces=TWO_WAYS, expect="regiments: {b1a: {at: e}}")


def test_a_force_retreats_into_a_province_lost_in_the_same_aftermath():
    holds(
        "r1 b: 40 spear; b1 d: 40 spear; g1 e: 10 spear; b2 e: 10 spear",
        battle("", "victory", "red")[:-1] + ", e: {verdict: {result: rout, winner: green}}}",
        expect="owners: {d: red, e: green}, regiments: {b1a: {at: e}, g1a: {at: e}}",
    )


def test_a_province_taken_in_movement_is_no_refuge():
    turn = battle("", "victory", "red", orders="r1: {attack: d}, g1: {attack: e}")
    holds(ARMIES + "; g1 e: 1 spear", turn, expect="regiments: {b1a: null}")


def test_the_winners_withdrawn_regiment_becomes_a_new_army_with_its_wounded():
    holds(
        ARMIES,
        battle("r1a: {left: 4, fallen: 3}", "rout", "red", dice="wounded.r1a: 9"),
        "orders: {r1: {march: e}}, dice: {march.r1: 1}",
        expect="regiments: {r1a: {at: b, count: 30}, r1b: {at: e, army: r1}}",
    )


def test_with_no_refuge_the_withdrawn_are_a_reserve():
    left = "b1b: {left: 5}"
    stays = "regiments: {b1b: {at: d, count: 10}}"
    holds(ARMIES, battle(left, "victory", "blue"), provinces=CORNERED, expect=stays)
    holds(ARMIES, battle(left, more="withdraw: [blue]"), provinces=CORNERED, expect=stays)


def test_a_token_reserve_with_no_refuge_is_destroyed():
    turn = battle("b1a: {end: reserve}")
    holds(
        "r1 b: 40 spear; b1 d: 9 spear", turn, provinces=CORNERED, expect="regiments: {b1a: null}"
    )


def test_two_reserves_both_stay():
    turn = battle("b1a: {end: reserve}, r1a: {end: reserve}")
    holds("r1 b: 40 spear; b1 d: 9 spear", turn, expect="regiments: {b1a: {at: d}, r1a: {at: d}}")


def test_a_spared_reserve_retreats_but_not_from_a_rout():
    rules, reserve = "loser_reserve: retreats", "b1c: {end: reserve}"
    holds(
        ARMIES, battle(reserve, "victory", "red"), rules=rules, expect="regiments: {b1c: {at: e}}"
    )
    holds(ARMIES, battle(reserve, "rout", "red"), rules=rules, expect="regiments: {b1c: null}")


def test_a_weak_winner_with_no_refuge_stays_without_taking():
    holds(
        "r1 c: 9 spear; b1 d: 9 spear",
        battle("", "rout", "red"),
        provinces="b: {owner: green}",
        expect="owners: {d: blue}, regiments: {r1a: {at: d}}",
    )


def test_a_waiting_third_party_prevents_the_capture():
    turn = battle("", "rout", "red", orders="r1: {attack: d}, g1: {attack: d}")
    holds(ARMIES + "; g1 f: 9 spear", turn, expect="owners: {d: blue}, regiments: {r1a: {at: d}}")


def test_deserters_do_not_help_to_take_a_province_and_are_lost_without_it():
    holds(
        ARMIES,
        battle("r1a: {left: 1, fallen: 2}, r1b: {fallen: 1}", "rout", "red", dice="wounded.r1a: 2"),
        expect="owners: {d: blue}, regiments: {r1a: {at: b, count: 2}, r1b: {at: b, count: 9}}",
    )


def test_the_owners_deserters_return_when_a_weak_enemy_falls_back():
    holds(
        "r1 b: 9 spear; b1 d: 9 spear, 5 spear",
        battle("b1a: {left: 1}, b1b: {fallen: 5}", "draw", dice="wounded.b1b: 1"),
        expect="regiments: {r1a: {at: b}, b1a: {at: d, count: 9}, b1b: {at: d, count: 1}}",
    )


def test_neutral_deserters_need_own_nothing():
    turn = battle("n1a: {left: 1}", "victory", "neutral")
    holds("r1 b: 9 spear; n1 d: 9 spear", turn, expect="regiments: {n1a: {at: d, count: 9}}")


def test_a_winner_with_nobody_standing_sends_its_wounded_back():
    turn = battle("b1a: {fallen: 9}", "victory", "blue", dice="wounded.b1a: 4")
    holds("r1 b: 9 spear; b1 d: 9 spear", turn, expect="regiments: {b1a: {at: e, count: 4}}")


def test_heroes_recover_only_by_a_setting_and_keep_their_items():
    armies = "r1 b: 40 spear, 1 captain 70; b1 d: 40 spear"
    turn = battle("r1b: {fallen: 1}", "draw", dice="wounded.r1b: 1")
    holds(armies, turn, expect="regiments: {r1b: null}")
    rules = "wounded_kinds: [hero]"
    holds(armies, turn, "", rules=rules, expect="battles: {d: {values: {red: 520}}}")


SCOUTING = "r1: {attack: d}, b1: {scout: f, with: {b1b: %d}}"


@pytest.mark.parametrize(
    ("sent", "regiments", "result", "expected"),
    [
        (4, "", "victory", "{at: e, count: 10, army: b1}"),
        (4, "", "rout", "{at: e, count: 4}"),
        (4, "r1a: {fallen: 30}, r1b: {fallen: 1}", "rout", "{at: d, count: 4}"),
        (
            4,
            "r1a: {fallen: 30}, r1b: {fallen: 1}, b1b: {fallen: 6}",
            "victory",
            "{at: e, count: 5}",
        ),
        (10, "r1a: {fallen: 30}, r1b: {fallen: 1}", "victory", "{at: e, count: 10}"),
        (10, "r1a: {fallen: 30}, r1b: {fallen: 1}", "rout", "{at: d, count: 10}"),
    ],
)
def test_scouts_come_home_to_a_lost_battle(sent, regiments, result, expected):
    turn = battle(regiments, result, "red", dice="wounded.b1b: 1", orders=SCOUTING % sent)
    holds(ARMIES, turn, expect=f"regiments: {{b1b: {expected}}}")


def test_scouts_with_nowhere_to_go_are_lost():
    turn = battle("", "rout", "red", orders=SCOUTING % 4)
    holds(ARMIES, turn, provinces=CORNERED, expect="regiments: {b1b: null}")


@pytest.mark.parametrize(
    ("regiments", "result", "winner", "red", "blue"),
    [
        ("b1a: {fallen: 2}", "rout", "red", 30, 15),
        ("b1a: {fallen: 2}", "victory", "red", 30, 19),
        ("b1a: {fallen: 2, end: melee}", "victory", "red", 30, 15),
        ("b1a: {left: 4}", "rout", "red", 30, 20),
        ("b1a: {left: 1}, r1a: {left: 1}", "draw", None, 26, 20),
        ("b1a: {left: 1}", "victory", "red", 30, 15),
        ("r1a: {fallen: 3}", "victory", "blue", 28, 20),
        ("r1a: {end: reserve}", "draw", None, 30, 20),
    ],
)
def test_an_ambush_touches_only_those_who_fought(regiments, result, winner, red, blue):
    dice = "stealth.r1: 20, wounded.b1a: 1, wounded.r1a: 1"
    orders = "r1: {scout: d, with: {r1a: 4}}"
    holds(
        ARMIES,
        battle(regiments, result, winner, "ambush: {b1a: 5}", dice, orders),
        expect=f"owners: {{d: blue}}, regiments: {{r1a: {{at: b, count: {red}}}, "
        f"b1a: {{at: d, count: {blue}}}}}",
    )


def test_a_regiment_fights_at_home_and_as_scouts():
    holds(
        "r1 b: 40 spear; b1 d: 40 spear; g1 c: 40 spear",
        "orders: {r1: {scout: d, with: {r1a: 5}}, g1: {attack: b}}, "
        "dice: {stealth.r1: 20, wounded.r1a: 1}, battles: {d: {regiments: {r1a: {fallen: 2}}}, "
        "b: {regiments: {r1a: {fallen: 4}}}}",
        expect="regiments: {r1a: {at: a, count: 36}}",
    )


def test_an_empty_marked_province_is_invaded_or_left_alone():
    opened = "invasions: {d: {status: running}}, owners: {d: blue}"
    holds("r1 b: 10 spear", ATTACK, provinces=MARKED, expect=opened)
    holds("r1 b: 9 spear", ATTACK, provinces=MARKED, expect="invasions: {}, owners: {d: blue}")
    unowned = "d: {invasion: true, owner: null}"
    holds("r1 b: 9 spear", ATTACK, provinces=unowned, expect="owners: {d: red}")


def test_a_battle_never_takes_a_marked_province():
    holds(
        "r1 b: 40 spear; n1 d: 9 spear",
        battle("", "rout", "red"),
        provinces=MARKED,
        expect="invasions: {}, owners: {d: blue}, regiments: {r1a: {at: d}}",
    )


def test_an_invaded_province_is_closed_through_the_aftermath_of_its_end():
    holds(
        ARMIES + "; g1 f: 9 spear; g2 f: 9 spear; b2 e: 9 spear; r2 d hidden: 9 spear",
        ATTACK + ", dice: {march.r2: 1}",
        "orders: {g1: {attack: d}, g2: {scout: d, with: {g2a: 3}}, b2: {march: d}, "
        "b1: {march: e}, r2: {march: b}}, invasions: {d: [defender]}",
        provinces=MARKED,
        expect="refused: [b1, b2, g1, g2], battles: {}, invasions: {}, owners: {d: blue}, "
        "regiments: {r1a: {at: b}, b1a: {at: d}, r2a: {at: b}}",
    )


def test_nobody_retreats_into_an_invasion_and_its_cornered_loser_is_destroyed():
    holds(
        ARMIES + "; b2 e: 9 spear; g1 e: 9 spear",
        ATTACK + ", battles: {e: {verdict: {result: victory, winner: green}}}",
        provinces=MARKED,
        expect="regiments: {b2a: null}",
    )
    holds(
        ARMIES,
        ATTACK + ", invasions: {d: [surrender]}",
        provinces=f"{MARKED}, {CORNERED}",
        expect="owners: {d: red}, regiments: {b1a: null}",
    )


def test_a_carried_battle_comes_up_unchanged_and_closes_its_province():
    holds(
        ARMIES + "; b2 e: 9 spear; g1 f: 9 spear",
        f"orders: {{{SCOUTING % 4}}}, dice: {{stealth.b1: 1}}, carry: [d]",
        battle("", "rout", "red", orders="r1: {march: b}, b2: {march: d}, g1: {attack: d}"),
        expect="refused: [b2, g1, r1], owners: {d: red}, regiments: {b1b: {at: e, count: 4}}, "
        "battles: {d: {kind: attack, attacker: red, carried: true, values: {blue: 360}}}",
    )


def test_an_unplayed_ambush_lapses():
    holds(
        ARMIES,
        "orders: {r1: {scout: d, with: {r1a: 4}}}, dice: {stealth.r1: 20}, carry: [d]",
        "orders: {b1: {march: e}}",
        expect="battles: {}, refused: [], regiments: {r1a: {count: 30}}",
    )
