import re

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from campaign.core.models import MASTERS, PUBLIC
from campaign.map.facts import map_facts_of
from campaign.provinces.rulebook import RULES
from campaign.provinces.wording import TELLERS, describer
from campaign.rules import provinces as rules
from campaign.rules.dice import Roll
from campaign.rules.events import Event
from campaign.rules.provinces import events
from campaign.rules.provinces.state import ScoutReport
from campaign.ui.icons import shapes
from tests.support.cast import tick
from tests.support.war import confirm, fight, lines_of, report

RECRUIT = rules.Recruit(at="b", army="r1", regiment="r1a", unit="spear", count=2)
REASON = events.Reason("There is no battle in %(province)s.", {"province": "d"})
FIGURES = events.Figures(army="r1", regiment="r1a", unit="spear", count=5)
DIE = Roll("die", 3, target=12)


def judgement(result, winner, row, **more):
    usual = {"never_crossed": False, "by_verdict": False, "needs_approval": False}
    return rules.Judgement(
        values={"blue": 400, "red": 450},
        losses={"blue": 100, "red": 50},
        difference=50,
        ahead="red",
        column=1,
        limits=rules.Column(500, 20, 85),
        row=row,
        result=result,
        winner=winner,
        **usual | more,
    )


# By field, the values to try. An event is made with each value of each of its fields.
SAMPLES = {
    "rule": ["P8"], "audience": [("red",)], "rolls": [(DIE, DIE)],
    "side": ["red"], "halted": ["red"], "invader": ["red"],
    "party": ["blue", "neutral"], "advancing": ["blue"], "defender": ["blue"], "taken_by": ["blue"],
    "previous": ["blue", None], "owner": ["blue", None], "parties": [("blue", "neutral")],
    "attacker": ["red", None], "ambusher": [None, "blue"],
    "province": ["d"], "origin": ["b", "d"], "target": ["b"], "refuge": ["b"],
    "army": ["r1"], "from_army": ["r1"], "new_army": ["r1"], "regiment": ["r1a"], "unit": ["spear"],
    "recruit": [RECRUIT], "reason": [REASON], "figures": [FIGURES], "order": [rules.Order()],
    "shift": [rules.Shift(regiment="r1a", into="r1b")], "into": ["r1b"],
    "line": [0], "purchase": [rules.Purchase(at="b", army="r1", points=21)],
    "transfer": [rules.Transfer(from_army="r1", army="r1", points=5)],
    "count": [1], "paid": [21], "fallen": [7], "provinces": [2], "treasury": [90],
    "earned": [20], "coins": [20, 50],
    "discovered": [True, False], "lapsed": [True, False], "carried": [False, True],
    "came_back": [True, False], "by_master": [False, True],
    "battle_kind": [rules.EncounterKind.ATTACK], "values": [{"red": 450, "blue": 400}],
    "status": ["conquered", "expelled", "abandoned"],
    "report": [None, ScoutReport(1, ("blue",)), ScoutReport(1, ("blue",), 40, {"spear": 40})],
    "gift": [
        rules.Gift(key="g", to="blue", coins=5), rules.Gift(key="g", to="blue", province="b"),
    ],
    "pact": [
        rules.Pact(sides=("blue", "red"), kind=rules.PactKind.TRUCE),
        rules.Pact(sides=("blue", "red"), kind=rules.PactKind.ALLIANCE, until=4),
    ],
    "judgement": [
        judgement(rules.Result.VICTORY, "red", rules.Result.VICTORY),
        judgement(rules.Result.DRAW, None, rules.Result.VICTORY, never_crossed=True),
        judgement(rules.Result.ROUT, "blue", None, by_verdict=True),
    ],
}  # fmt: skip

KINDS = [kind for kind in Event.__subclasses__() if kind.kind.startswith("provinces.")]


def specimens(kind):
    fields = {n: f for n, f in kind.__dataclass_fields__.items() if n != "kind"}
    options = {name: SAMPLES.get(name) or field.type.__args__ for name, field in fields.items()}
    usual = {name: values[0] for name, values in options.items()}
    return [kind(**usual | {name: value}) for name, each in options.items() for value in each]


def specimen(kind, **fields):
    return kind(**vars(specimens(kind)[0]) | fields)


def texts(cast, audience, *told):
    return [line.text for line in describer(cast.campaign)(audience, told)]


def test_every_kind_of_event_has_a_teller():
    assert KINDS and set(KINDS) == set(TELLERS)


def test_every_rule_has_a_text():
    assert {f"P{number}" for number in range(1, 50)} | {"I15", "carry_over"} <= RULES.keys()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_event_reads_in_full(cast, language):
    cast.campaign.armies.update(name="Host")
    names = r"Reds|Blues|Dale|Brook|Spearmen|Host"
    with translation.override(language):
        for event in {repr(e): e for kind in KINDS for e in specimens(kind)}.values():
            [line] = describer(cast.campaign)("red", [event])
            words = " ".join([line.text, *line.details, str(line.rule_text), *dict(line.rolls)])
            assert shapes(line.icon) and not re.search(r"[?%]|None", words), words
            if language == "ru":
                assert not re.search("[A-Za-z]", re.sub(names, "", words)), words


def test_a_battle_reads_as_a_short_chronicle(cast):
    battle = fight(cast)
    report(cast.player, battle, r1a=4, r1b=1)
    report(cast.enemy, battle, b1a=14)
    confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)

    lines = lines_of(battle.turn, "red")

    assert [line.text for line in lines] == [
        "Army 1 attacked Dale from Brook.",
        "Battle in Dale: an attack by Reds on Blues.",
        "Victory in Dale: Reds beat Blues.",
        "5 figures fell in Dale.",
        "Dale was taken from Blues.",
        "The treasury received 20 coins, and holds 120.",
    ]
    assert "Defeat in Dale: Reds beat Blues." in [x.text for x in lines_of(battle.turn, "blue")]
    assert lines[2].details[-1] == (
        "Losses differ by 50. At a value of 450, the table reads 21–85 as: Victory."
    )
    assert lines[3].details[0] == "Army 1: Spearmen × 4, Captain × 1"
    assert [purpose for purpose, _ in lines[3].rolls] == ["Recovery (Spearmen)"] * 4


def test_a_capture_is_told_once_to_each_reader(cast):
    taken = specimen(events.Captured)
    lost = specimen(events.ProvinceLost, side="blue", taken_by="red")
    assert texts(cast, "blue", taken, lost) == ["Dale was lost to Reds."]
    assert texts(cast, MASTERS, taken, lost) == ["Reds · Dale was taken from Blues."]
    assert texts(cast, PUBLIC, taken) == ["Reds · Dale was taken from Blues."]


def test_purchases_fold_into_one_line_for_each_side(cast):
    red, blue = specimen(events.Recruited), specimen(events.Recruited, side="blue")
    assert texts(cast, MASTERS, red, blue, red) == [
        "Reds · 4 figures were recruited for 42 coins.",
        "Blues · 2 figures were recruited for 21 coins.",
    ]
    with translation.override("ru"):
        assert texts(cast, "red", red) == ["Наняты 2 фигурки за 21 монету."]


def test_a_reasons_keys_become_names(cast):
    [line] = describer(cast.campaign)("red", [specimen(events.OrderRefused)])
    assert line.details == ("There is no battle in Dale.",)


def test_a_refused_order_does_not_name_an_enemys_army(cast):
    cast.campaign.armies.filter(key="b1").update(name="Secret host")
    assert "Secret" not in texts(cast, "red", specimen(events.OrderRefused, army="b1"))[0]


def test_names_stay_text(cast):
    cast.campaign.sides.filter(key="red").update(name="<b>%(province)s")
    lines = describer(cast.campaign)(MASTERS, [specimen(events.BattleEnded)])
    assert "&lt;b&gt;%(province)s beat" in render_to_string("core/_lines.html", {"lines": lines})


def test_queries_do_not_grow_with_the_events(cast, django_assert_num_queries):
    map_facts_of(cast.campaign)  # read once, and then kept
    with django_assert_num_queries(4):
        describer(cast.campaign)(MASTERS, [event for kind in KINDS for event in specimens(kind)])
