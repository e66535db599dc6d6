"""Worked positions for P42 to P49, on the map of `board`."""

from dataclasses import replace

import pytest
import yaml

from campaign.rules import provinces as war
from campaign.rules.dice import Dice
from campaign.rules.provinces import events
from campaign.rules.provinces.replay import play
from campaign.rules.provinces.scenario import read_scenario
from tests.rules.cases import check
from tests.rules.provinces.board import document

RICH = "red: {treasury: 100}, blue: {}, green: {}"
FOUR = "red: {}, blue: {}, green: {}, white: {}"
TRUCE, ALLIANCE = "red blue truce", "red blue alliance"


def scenario(pacts, armies, *turns, **keys):
    """`pacts` reads "red blue truce 3; red green alliance", where a number is the last turn."""
    listed = [
        {"sides": [one, other], "kind": kind, "until": sum(map(int, until)) or None}
        for one, other, kind, *until in (text.split() for text in pacts.split(";") if text)
    ]
    return document(armies, *turns, **keys) | {"pacts": listed}


def holds(*position, expect, **keys):
    check(scenario(*position, **keys) | {"expect": yaml.safe_load("{" + expect + "}")})


def played(*position, **keys):
    return play(read_scenario(scenario(*position, **keys)))


def won(side, more=""):
    return f"{{verdict: {{result: victory, winner: {side}}}, {more}}}"


# Signing and denouncing


def test_the_turn_of_the_signing_is_still_a_turn_of_war():
    holds(
        "",
        "r1 b: 12 spear",
        "sign: [{sides: [blue, red], kind: truce, turns: 2}], orders: {r1: {attack: d}}",
        expect="owners: {d: red}, refused: [], pacts: {blue.red: {kind: truce, until: 3}}",
    )


def test_a_pact_binds_in_its_last_turn_and_then_ends():
    attack = "orders: {r1: {attack: d}}"
    position = (f"{TRUCE} 1", "r1 b: 12 spear", attack)
    holds(*position, expect="refused: [r1], owners: {d: blue}, pacts: {}")
    holds(*position, attack, expect="owners: {d: red}")


def test_two_allies_of_one_side_are_still_enemies():
    holds(
        "red green alliance; blue green alliance",
        "r1 b: 12 spear",
        "orders: {r1: {attack: d}}",
        expect="owners: {d: red}, pacts: {green.red: {kind: alliance, "
        "until: null}, blue.red: null}",
    )


@pytest.mark.parametrize(
    ("term", "notice", "until"), [("", 1, 2), ("", 3, 4), ("2", 3, 2), ("9", 1, 2)]
)
def test_a_denunciation_only_brings_the_last_turn_forward(term, notice, until):
    holds(
        f"{ALLIANCE} {term}",
        "",
        "denounce: [{side: blue, with: red}]",
        rules=f"pact_notice: {notice}",
        expect=f"pacts: {{blue.red: {{kind: alliance, until: {until}}}}}",
    )


def test_a_guest_is_pinned_once_a_pact_without_notice_is_denounced():
    holds(
        ALLIANCE,
        "r1 d: 12 spear; b1 d: 12 spear",
        "denounce: [{side: red, with: blue}]",
        "orders: {r1: {march: b}}",
        rules="pact_notice: 0",
        expect="pacts: {}, refused: [r1], battles: {d: {kind: meeting, parties: [blue, red]}}",
    )


def test_a_fresh_signature_outweighs_a_denunciation():
    holds(
        ALLIANCE,
        "",
        "denounce: [{side: blue, with: red}], sign: [{sides: [red, blue], kind: truce}]",
        expect="pacts: {blue.red: {kind: truce, until: null}}",
    )


def test_denouncing_nothing_does_nothing():
    holds("", "", "denounce: [{side: blue, with: red}]", expect="pacts: {}, turn: 2")


def test_a_team_can_be_neither_denounced_nor_replaced():
    turn = "denounce: [{side: red, with: blue}], sign: [{sides: [red, blue], kind: truce}]"
    team = {"pacts": [{"sides": ["red", "blue"], "kind": "alliance", "fixed": True}]}
    expect = {"pacts": {"blue.red": {"kind": "alliance", "until": None}}}
    check(document("", turn) | team | {"expect": expect})


def test_a_side_that_goes_out_loses_its_pacts():
    holds(
        "red green alliance",
        "b1 d: 12 spear",
        "orders: {b1: {attack: f}}, sign: [{sides: [blue, green], kind: truce}]",
        expect="owners: {f: blue}, pacts: {}",
    )


@pytest.mark.parametrize(
    ("pacts", "turn", "words"),
    [
        ("red neutral truce", "", "“neutral” is not defined"),
        ("red grey truce", "", "“grey” is not defined"),
        ("red red truce", "", "two different sides"),
        ("red blue truce; blue red alliance", "", "in the list already"),
        ("", "sign: [{sides: [red, blue], kind: truce, turns: 0}]", "at least 1"),
        ("", "denounce: [{side: red, with: neutral}]", "not defined"),
        ("", "gifts: [{id: g, side: red, to: neutral, coins: 1}]", "not defined"),
        ("", "gifts: [{id: g, side: red, to: blue, province: q}]", "not defined"),
        ("", "gifts: [{id: g, side: red, to: blue, coins: 0}]", "at least 1"),
        ("", "gifts: [{id: g, side: red, to: blue}]", "either some coins or one province"),
    ],
)
def test_a_wrong_scenario_names_its_fault(pacts, turn, words):
    holds(pacts, "", turn, expect=f"error: '{words}'")


# Peace


def test_a_friends_force_hinders_neither_orders_nor_recruiting():
    holds(
        TRUCE,
        "r1 b: 12 spear; b1 b: 12 spear",
        "recruit: [{side: red, at: b, army: r2, regiment: r2a, unit: spear, count: 4}], "
        "orders: {r1: {march: a}}",
        sides=RICH,
        provinces="b: {fort: true}",
        expect="refused: [], battles: {}, regiments: {r1a: {at: a}, r2a: {count: 4}, b1a: {at: b}}",
    )


def test_scouts_do_not_count_friends():
    holds(
        "red green truce; blue green truce",
        "r1 b: 12 spear; b1 c: 17 spear; g1 c: 40 spear",
        "orders: {r1: {scout: c, with: {r1a: 3}}}, dice: {stealth.r1: 4, scouting.r1: 4}",
        expect="views: {red: {scouted: {c: {parties: [blue], headcount: 17}}}}",
    )


def test_the_greatest_hostile_force_discovers_scouts():
    holds(
        "blue green truce",
        "r1 b: 12 spear; b1 c: 17 spear; g1 c: 40 spear",
        "orders: {r1: {scout: c, with: {r1a: 3}}}, dice: {stealth.r1: 20}",
        expect="battles: {c: {kind: ambush, parties: [green, red]}}",
    )


def test_two_friends_halt_an_army_that_is_stronger_than_either():
    holds(
        "red green alliance",
        "r1 b: 22 spear; g1 b: 14 spear; b1 d: 31 spear",
        "orders: {r1: {attack: d}, g1: {attack: d}, b1: {attack: b}}",
        expect="battles: {d: {kind: meeting, parties: [blue, red]}, b: null}, "
        "regiments: {g1a: {at: d}}",
    )


def test_friends_pass_each_other_on_a_border():
    holds(
        TRUCE,
        "r1 c: 12 spear; b1 f: 30 spear",
        "orders: {r1: {attack: f}, b1: {attack: c}}",
        expect="battles: {}, owners: {f: red, c: blue}",
    )


def test_among_friends_the_strongest_fights_whoever_attacked():
    holds(
        "red green truce",
        "r1 c: 35 spear; g1 f: 1 spear; b1 d: 45 spear",
        "orders: {g1: {attack: c}, b1: {attack: c}}",
        expect="battles: {c: {kind: attack, attacker: blue, parties: [blue, red]}}",
    )


@pytest.mark.parametrize(
    "report",
    [won("red"), "{verdict: {result: draw}, regiments: {b1a: {end: reserve}}}"],
    ids=["a defeat", "a field given up"],
)
def test_a_beaten_sides_friend_leaves_unharmed(report):
    holds(
        "blue green alliance",
        "r1 b: 45 spear; b1 d: 35 spear; g1 d: 6 spear",
        f"orders: {{r1: {{attack: d}}}}, battles: {{d: {report}}}",
        expect="owners: {d: red}, regiments: {b1a: {at: e}, g1a: {at: f, count: 6}}",
    )


def test_a_beaten_sides_friend_with_no_refuge_is_destroyed():
    holds(
        "blue green truce",
        "r1 d: 45 spear; b1 e: 35 spear; g1 e: 6 spear",
        f"orders: {{r1: {{attack: e}}}}, battles: {{e: {won('red')}}}",
        expect="owners: {e: red}, regiments: {b1a: {at: d}, g1a: null}",
    )


def test_a_friend_of_both_stays_where_it_is():
    holds(
        "blue green truce; red green truce",
        "r1 b: 45 spear; b1 d: 35 spear; g1 d: 6 spear",
        f"orders: {{r1: {{attack: d}}}}, battles: {{d: {won('red')}}}",
        expect="owners: {d: red}, regiments: {g1a: {at: d}}",
    )


def test_a_battle_carried_from_before_the_pact_still_takes_the_province():
    holds(
        "",
        "r1 b: 45 spear; b1 d: 35 spear",
        "orders: {r1: {attack: d}}, carry: [d], sign: [{sides: [red, blue], kind: truce}]",
        f"battles: {{d: {won('red')}}}",
        expect="owners: {d: red}, pacts: {blue.red: {kind: truce}}",
    )


def test_a_battle_carried_from_within_the_peace_does_not():
    holds(
        TRUCE,
        "r1 d: 45 spear; g1 f: 35 spear",
        "orders: {g1: {attack: d}}, carry: [d], sign: [{sides: [red, blue], kind: alliance}]",
        f"battles: {{d: {won('red')}}}",
        expect="owners: {d: blue}, regiments: {r1a: {at: d}}",
    )


# Land


def test_a_truce_closes_the_border_to_every_order():
    holds(
        TRUCE,
        "r1 b: 12 spear; r2 b: 12 spear; r3 b: 12 spear; r4 e: 12 spear",
        "orders: {r1: {attack: d}, r2: {march: d}, r3: {scout: d, "
        "with: {r3a: 3}}, r4: {attack: e}}",
        expect="refused: [r1, r2, r3, r4], owners: {d: blue, e: blue}",
    )


def test_an_army_behind_that_border_may_walk_on():
    holds(
        TRUCE,
        "r1 e: 12 spear",
        "orders: {r1: {march: d}}, dice: {march.r1: 19}",
        expect="refused: [], owners: {d: blue}, regiments: {r1a: {at: d, hidden: false}}",
    )


@pytest.mark.parametrize("order", ["attack", "march"])
def test_an_allys_land_is_entered_openly_and_not_taken(order):
    holds(
        ALLIANCE,
        "r1 b: 12 spear",
        f"orders: {{r1: {{{order}: d}}}}, dice: {{march.r1: 1}}",
        expect="refused: [], owners: {d: blue}, regiments: {r1a: {at: d, hidden: false}}",
    )


def test_a_hidden_army_comes_out_as_its_host_becomes_an_ally():
    holds(
        "",
        "r1 b: 12 spear",
        "orders: {r1: {march: d}}, dice: {march.r1: 1}, sign: [{sides: [red, "
        "blue], kind: alliance}]",
        expect="regiments: {r1a: {at: d, hidden: false}}",
    )


@pytest.mark.parametrize("figures", [4, 40])
def test_whoever_wins_in_a_friends_land_neither_takes_nor_leaves_it(figures):
    holds(
        ALLIANCE,
        f"r1 d: {figures} spear; g1 f: 4 spear",
        f"orders: {{g1: {{attack: d}}}}, battles: {{d: {won('red')}}}",
        expect="owners: {d: blue}, regiments: {r1a: {at: d}, g1a: {at: f}}",
    )


@pytest.mark.parametrize(("named", "refuge"), [("refuge: {red: f}", "f"), ("", "b")])
def test_an_allys_province_is_a_refuge_if_named(named, refuge):
    holds(
        "red green alliance",
        "r1 f: 12 spear; b1 d: 12 spear",
        f"orders: {{r1: {{attack: d}}}}, battles: {{d: {won('blue', named)}}}",
        expect=f"regiments: {{r1a: {{at: {refuge}, count: 12}}}}",
    )


# Capture


@pytest.mark.parametrize(
    ("red", "green", "owner"),
    [
        ("21 spear", "9 spear", "red"),
        ("9 spear", "9 spear", "green"),
        ("1 spear", "3 troll", "red"),
    ],
)
def test_of_friends_who_attack_the_greatest_that_can_takes_the_land(red, green, owner):
    holds(
        "red green truce",
        f"r1 b: {red}; g1 f: {green}",
        "orders: {r1: {attack: d}, g1: {attack: d}}",
        expect=f"owners: {{d: {owner}}}, battles: {{}}, regiments: {{g1a: {{at: d}}}}",
    )


def test_a_winner_captures_beside_its_friend():
    holds(
        "red green alliance",
        "r1 b: 42 spear; g1 f: 12 spear; b1 d: 32 spear",
        "orders: {r1: {attack: d}, g1: {attack: d}}, battles: {d: {regiments: {b1a: {fallen: 6}}}}",
        expect="battles: {d: {attacker: red, result: victory}}, owners: {d: red}, "
        "regiments: {g1a: {at: d}, b1a: {at: e}}",
    )


@pytest.mark.parametrize("armies", ["b1 d: 12 spear; g1 d: 1 spear", "g1 d: 30 spear"])
def test_the_owners_friend_is_no_third_party_to_an_invasion(armies):
    holds(
        "blue green alliance",
        f"r1 b: 12 spear; {armies}",
        "orders: {r1: {attack: d}}",
        provinces="d: {invasion: true}",
        expect="battles: {}, invasions: {d: {invader: red, defender: blue, stage: 1}}",
    )


def test_only_the_loser_leaves_after_an_invasion():
    holds(
        "blue green alliance",
        "r1 b: 12 spear; b1 d: 12 spear; g1 d: 1 spear",
        "orders: {r1: {attack: d}}, invasions: {d: [surrender]}",
        provinces="d: {invasion: true}",
        expect="owners: {d: red}, regiments: {b1a: {at: e}, g1a: {at: d}}",
    )


# Sight


def test_an_ally_sees_with_our_eyes_and_a_truce_partner_does_not():
    holds(
        "red green alliance; red white truce",
        "r1 b: 12 spear; b1 d: 23 spear",
        "orders: {r1: {scout: d, with: {r1a: 3}}}, dice: {stealth.r1: 4, scouting.r1: 4}",
        sides=FOUR,
        provinces="e: {owner: white}",
        expect="views: {green: {owners: {a: red}, forces: {b: [red]}, "
        "scouted: {d: {parties: [blue], headcount: 23}}}, "
        "white: {owners: {a: null}, forces: {}, scouted: {}}}",
    )


def test_a_report_is_not_passed_on_to_an_allys_ally():
    holds(
        "red green alliance; green white alliance",
        "r1 b: 12 spear; b1 d: 23 spear",
        "orders: {r1: {scout: d, with: {r1a: 3}}}, dice: {stealth.r1: 4, scouting.r1: 4}",
        sides=FOUR,
        provinces="e: {owner: white}",
        expect="views: {white: {owners: {a: null}, scouted: {}}}",
    )


def test_an_allys_report_counts_only_if_it_is_better():
    game = played(
        "red green alliance",
        "r1 b: 12 spear; g1 f: 12 spear; b1 d: 23 spear",
        "orders: {r1: {scout: d, with: {r1a: 3}}, g1: {scout: d, with: {g1a: 3}}}, "
        "dice: {stealth.r1: 4, scouting.r1: 20, stealth.g1: 4, scouting.g1: 4}",
    )
    shared = [(e.side, e.party) for e in game.events if isinstance(e, events.ReportShared)]
    assert shared == [("red", "green")]
    assert war.side_view(game.state, "red").scouted["d"].headcount == 23


# Gifts


def test_coins_go_in_the_order_listed_and_before_any_purchase():
    holds(
        "",
        "",
        "gifts: [{id: x, side: red, to: blue, coins: 65}, {id: y, side: red, "
        "to: green, coins: 45}, "
        "{id: z, side: red, to: green, coins: 15}], "
        "recruit: [{side: red, at: b, army: r1, regiment: r1a, unit: spear, count: 3}]",
        sides=RICH,
        provinces="b: {fort: true}",
        expect="refused: [r1a, y], treasury: {red: 20, blue: 65, green: 15}",
    )


def test_coins_are_on_the_road_while_battles_are_fought():
    holds(
        "",
        "r1 b: 12 spear; b1 d: 12 spear",
        "gifts: [{id: x, side: red, to: green, coins: 65}], orders: {r1: {attack: d}}",
        sides=RICH,
        expect="turn: 1, treasury: {red: 35, green: 0}",
    )


def test_a_province_goes_once_to_a_friend_and_pays_its_new_owner():
    holds(
        "red green truce",
        "",
        "gifts: [{id: x, side: red, to: blue, province: a}, "
        "{id: y, side: red, to: green, province: b}, {id: z, side: red, to: green, province: b}, "
        "{id: own, side: red, to: red, province: a}, {id: far, side: red, to: green, province: e}]",
        provinces="b: {income: 7}",
        expect="refused: [far, own, x, z], owners: {a: red, b: green}, "
        "treasury: {green: 7, red: 0}",
    )


@pytest.mark.parametrize(("order", "owner"), [("attack", "blue"), ("march", "red")])
def test_a_province_that_a_foe_has_taken_or_entered_is_not_handed_over(order, owner):
    holds(
        "red green truce",
        "b1 d: 12 spear",
        "gifts: [{id: x, side: red, to: green, province: b}], "
        f"orders: {{b1: {{{order}: b}}}}, dice: {{march.b1: 20}}",
        expect=f"refused: [], owners: {{b: {owner}}}",
    )


def test_a_side_that_is_out_gets_no_gift():
    holds(
        "",
        "",
        "gifts: [{id: x, side: red, to: white, coins: 5}]",
        sides=f"{RICH}, white: {{}}",
        expect="refused: [x], treasury: {red: 100, white: 0}",
    )


# Settings


def test_with_pacts_off_old_pacts_stay_and_nothing_new_is_done():
    off = {"sides": RICH, "rules": "pacts: false"}
    holds(
        TRUCE,
        "",
        "gifts: [{id: x, side: red, to: blue, coins: 5}]",
        **off,
        expect="refused: [x], treasury: {red: 100, blue: 0}, pacts: {blue.red: {kind: truce}}",
    )
    holds("", "", "sign: [{sides: [red, blue], kind: truce}]", **off, expect="error: turned off")


@pytest.mark.parametrize(
    ("rules", "is_known"), [("fog: none", False), ("pacts_public: true", True)]
)
def test_only_its_own_setting_makes_a_pact_public(rules, is_known):
    game = played("", "", "sign: [{sides: [red, blue], kind: truce}]", rules=rules)
    [made] = [event for event in game.events if isinstance(event, events.PactMade)]
    views = war.side_view(game.state, "green"), war.public_view(game.state)
    assert [made.known_to("green"), *(bool(view.pacts) for view in views)] == [is_known] * 3
    assert war.master_view(game.state).pacts == war.side_view(game.state, "red").pacts != ()


def test_the_war_ends_when_all_who_are_left_are_allies():
    two = "red blue alliance; red green alliance"
    shared = {"rules": "shared_victory: true"}
    assert war.ending(played(two, "", "", **shared).state) is None
    assert war.ending(played(f"{two}; blue green truce", "", "", **shared).state) is None
    assert war.ending(played(f"{two}; blue green alliance", "", "").state) is None
    ending = war.ending(played(f"{two}; blue green alliance", "", "", **shared).state)
    assert ending.winners == ("blue", "green", "red")


# The past, and the site's own players


def test_an_amendment_that_saves_a_side_gives_it_back_its_pact():
    def after(report):
        turn = f"orders: {{b1: {{attack: f}}}}, battles: {{f: {report}}}"
        return played("red green truce", "b1 d: 12 spear; g1 f: 12 spear", turn).state

    was, would = after(won("blue")), after(won("green"))
    assert was.pacts == ()
    assert war.adjust(was, would, was)[0].pacts == would.pacts != ()


def test_an_old_position_loses_the_pacts_of_a_deleted_side():
    state = played(f"{TRUCE}; red green truce", "").state
    today = replace(state, sides={key: state.sides[key] for key in ("red", "green")})
    assert [pact.sides for pact in war.fit(state, today).pacts] == [("green", "red")]


@pytest.mark.parametrize(
    ("pacts", "kind", "accepts"),
    [
        ("", "alliance", True),
        ("blue green truce", "truce", False),
        (ALLIANCE, "truce", False),
        (TRUCE, "alliance", True),
    ],
    ids=["pressed by another", "its last foe", "a step down", "a step up"],
)
def test_a_bot_weighs_an_offer(pacts, kind, accepts):
    state = played(pacts, "").state
    view = war.side_view(state, "blue")
    assert war.bot_accepts(state.world, view, "red", war.PactKind(kind), state.sides) == accepts


def test_a_bot_spares_a_side_that_it_has_just_signed_with():
    state = played("", "b1 d: 30 spear").state
    view = war.side_view(state, "blue")

    def targets(*spared):
        sheets = (war.bot_orders(state.world, view, Dice(str(n)), spared) for n in range(40))
        return {sheet.armies["b1"].target for sheet in sheets}

    assert "b" in targets() and "b" not in targets("red")
