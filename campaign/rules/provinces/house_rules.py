"""The province war's house rules."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, Strict

from campaign.rules import invasion as ladder
from campaign.rules.errors import gettext_noop
from campaign.rules.house_rules import (
    AnyOf,
    FreeText,
    Kind,
    Number,
    Numbers,
    OneOf,
    YesOrNo,
    house_rule,
    included,
)
from campaign.rules.schema import Count, Invalid, Model
from campaign.rules.score import ScoreFor, score_for_rule
from campaign.rules.terrain import Terrain


class UnitKind(StrEnum):
    WARRIOR = "warrior"
    HERO = "hero"
    MONSTER = "monster"


@dataclass(frozen=True, slots=True)
class Column:
    """A column of the result table (P26), for values `up_to` inclusive; None in the last one.

    `draw` and `victory` are the greatest differences in losses that give those results.
    Without them the masters decide.
    """

    up_to: int | None
    draw: int | None = None
    victory: int | None = None


STANDARD_TABLE = (
    Column(300),
    Column(500, 20, 85),
    Column(750, 30, 120),
    Column(1000, 40, 160),
    Column(1500, 60, 200),
    Column(None, 100, 250),
)


class ColumnEntry(Model):
    up_to: Count | None = None
    draw: Count | None = None
    victory: Count | None = None


class ResultTable(Kind):
    tells_default = False

    def key_type(self, annotation: Any) -> Any:
        return Annotated[tuple[ColumnEntry, ...], AfterValidator(_table)]


Percent = Annotated[int, Strict(), Field(ge=0, le=100)]
MOST_BONUS = 1000  # in percent, in the form


class Attrition(Model):
    """The percentage of its points that an army loses, by how its battle went (P52)."""

    winner: Percent = 10
    draw: Percent = 15
    loser: Percent = 25
    routed: Percent = 100


class Ground(Model):
    defence: Count = 0


class Terrains(Model):
    plains: Ground = Ground()
    forest: Ground = Ground()
    hills: Ground = Ground()
    mountains: Ground = Ground()
    river: Ground = Ground()
    marsh: Ground = Ground()
    desert: Ground = Ground()
    tundra: Ground = Ground()

    def defence(self, terrain: Terrain) -> int:
        ground: Ground = getattr(self, terrain)
        return ground.defence


def _in_points(rules: "Rules") -> bool:
    return rules.in_points


def _in_regiments(rules: "Rules") -> bool:
    return not rules.in_points


def _asked_elsewhere(rules: "Rules") -> bool:
    """For a rule that the set-up asks for, so that the form and the rulebook leave it out."""
    return False


# The headings of the form.
AT_THE_TABLE = gettext_noop("Points at the table")
ON_THE_MAP = gettext_noop("On the map")
IN_BATTLE = gettext_noop("In battle")
BETWEEN_SIDES = gettext_noop("Pacts and gifts")
THE_END = gettext_noop("The end of the war")
AGAINST_A_LEADER = gettext_noop("Against a runaway leader")
INVASIONS = gettext_noop("Where a province falls only to an invasion")


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    # A campaign gets it when it is made, and keeps it.
    armies: Literal["regiments", "points"] = house_rule(
        "regiments",
        OneOf({"regiments": gettext_noop("Of regiments"), "points": gettext_noop("In points")}),
        gettext_noop("How armies are made"),
        gettext_noop("An army in points is only a number, and fits any game."),
        rule="P50",
        applies=_asked_elsewhere,
    )
    # Only the set-up reads it.
    starting_points: Annotated[int, Field(exclude=True)] = house_rule(
        1000,
        Number(),
        gettext_noop("Points in each starting army"),
        gettext_noop("The usual size of a game at your club. Armies that you have changed stay."),
        rule="P50",
        applies=_asked_elsewhere,
    )

    fog: Literal["full", "owners", "none"] = house_rule(
        "full",
        OneOf(
            {
                "full": gettext_noop("Only its own surroundings"),
                "owners": gettext_noop("Every province's owner, but not the armies"),
                "none": gettext_noop("Everything but orders"),
            }
        ),
        gettext_noop("Fog of war"),
        gettext_noop("How much of the map a side sees."),
        rule="P39",
        group=ON_THE_MAP,
        replaces_text=True,
    )
    head_on: Literal["battle", "pass"] = house_rule(
        "battle",
        OneOf(
            {
                "battle": gettext_noop("They meet in battle"),
                "pass": gettext_noop("They pass each other by"),
            }
        ),
        gettext_noop("Armies that attack each other"),
        gettext_noop("What happens when two attacks cross one border."),
        rule="P13",
        group=ON_THE_MAP,
        replaces_text=True,
    )
    orders: tuple[Literal["scout", "march", "attack"], ...] = house_rule(
        ("scout", "march", "attack"),
        AnyOf(
            {
                "scout": gettext_noop("To scout"),
                "march": gettext_noop("To march"),
                "attack": gettext_noop("To attack"),
            }
        ),
        gettext_noop("Orders on offer"),
        gettext_noop("An army can always Hold. With no March, an Attack also moves it at home."),
        rule="P54",
        group=ON_THE_MAP,
    )
    hidden_marches: bool = house_rule(
        True,
        YesOrNo(),
        gettext_noop("An army can march unseen"),
        gettext_noop("Otherwise every March abroad is discovered."),
        rule="P54",
        group=ON_THE_MAP,
    )

    fort_bonus: int = house_rule(
        0,
        Number(least=0, form_most=MOST_BONUS),
        gettext_noop("Bonus for a fort, %"),
        gettext_noop("Its owner fields so much more in a battle there."),
        rule="P53",
        group=AT_THE_TABLE,
        applies=_in_points,
    )
    terrains: Terrains = house_rule(
        Terrains(),
        Numbers(
            {
                "plains.defence": gettext_noop("Plains"),
                "forest.defence": gettext_noop("Forest"),
                "hills.defence": gettext_noop("Hills"),
                "mountains.defence": gettext_noop("Mountains"),
                "river.defence": gettext_noop("River lands"),
                "marsh.defence": gettext_noop("Marsh"),
                "desert.defence": gettext_noop("Desert"),
                "tundra.defence": gettext_noop("Tundra"),
            },
            form_most=MOST_BONUS,
        ),
        gettext_noop("Bonus for defending, %"),
        gettext_noop("A force that is attacked on this terrain fields so much more."),
        rule="P53",
        group=AT_THE_TABLE,
        applies=_in_points,
    )
    support_bonus: int = house_rule(
        0,
        Number(least=0, form_most=MOST_BONUS),
        gettext_noop("Bonus for each supporting force, %"),
        gettext_noop("A friendly force next door gives it, if it is worth at least that much."),
        rule="P53",
        group=AT_THE_TABLE,
        applies=_in_points,
    )
    most_support: int = house_rule(
        2,
        Number(least=0, form_most=20, stepper=True),
        gettext_noop("Most supporting forces"),
        gettext_noop("Any more add nothing."),
        rule="P53",
        group=AT_THE_TABLE,
        applies=_in_points,
    )
    points_cap: int | None = house_rule(
        None,
        Number(),
        gettext_noop("Cap on points at the table"),
        gettext_noop("No side fields more, so that a game fits an evening."),
        rule="P53",
        group=AT_THE_TABLE,
        applies=_in_points,
    )

    attrition: Attrition = house_rule(
        Attrition(),
        Numbers(
            {
                "winner": gettext_noop("A win"),
                "draw": gettext_noop("A draw"),
                "loser": gettext_noop("A loss"),
                "routed": gettext_noop("A loss by a Rout"),
            },
            form_most=100,
        ),
        gettext_noop("Points lost in a battle, %"),
        gettext_noop("Each army that fought loses this share of its points."),
        rule="P52",
        group=IN_BATTLE,
        applies=_in_points,
    )
    after_draw: Literal["choose", "attacker_leaves"] = house_rule(
        "choose",
        OneOf(
            {
                "choose": gettext_noop("Each side stays or withdraws, as it chooses"),
                "attacker_leaves": gettext_noop("An attacker always withdraws, if it can"),
            }
        ),
        gettext_noop("After a Draw"),
        gettext_noop("Two forces that both stay fight again next turn."),
        rule="P31",
        group=IN_BATTLE,
        applies=_in_points,
    )
    table: tuple[Column, ...] = house_rule(
        STANDARD_TABLE,
        ResultTable(),
        gettext_noop("Result table"),
        gettext_noop(
            "The greatest differences in losses that are still a Draw and a Victory; beyond is a "
            "Rout. With both empty, the masters decide. Clear a row to remove it."
        ),
        rule="P26",
        applies=_in_regiments,
        group=IN_BATTLE,
        listed=False,
    )
    crossing: Literal["any", "every"] = house_rule(
        "any",
        OneOf(
            {"any": gettext_noop("At least one regiment"), "every": gettext_noop("Every regiment")}
        ),
        gettext_noop("To win, an attacker must bring into the enemy's half"),
        gettext_noop("With every regiment, attacking is harder."),
        rule="P27",
        applies=_in_regiments,
        group=IN_BATTLE,
    )
    # Only briefings show it, so the states that each turn stores leave it out.
    meeting_deployment: Annotated[str, Field(exclude=True)] = house_rule(
        "",
        FreeText(longest=2000),
        gettext_noop("Deployment in a meeting engagement"),
        gettext_noop("The rules give none. What you write here goes into the briefing."),
        rule="P23",
        applies=_in_regiments,
        group=IN_BATTLE,
    )
    loser_reserve: Literal["lost", "retreats"] = house_rule(
        "lost",
        OneOf(
            {
                "lost": gettext_noop("It is destroyed"),
                "retreats": gettext_noop("It retreats with the rest"),
            }
        ),
        gettext_noop("The loser's reserve"),
        gettext_noop("What a Victory does to regiments that never came onto the table."),
        rule="P32",
        applies=_in_regiments,
        group=IN_BATTLE,
    )
    wounded_kinds: tuple[UnitKind, ...] = house_rule(
        (UnitKind.WARRIOR,),
        AnyOf(
            {
                UnitKind.WARRIOR: gettext_noop("Warriors"),
                UnitKind.HERO: gettext_noop("Heroes"),
                UnitKind.MONSTER: gettext_noop("Monsters"),
            }
        ),
        gettext_noop("Who may be only wounded"),
        gettext_noop("The fallen of these kinds roll for recovery."),
        rule="P36",
        applies=_in_regiments,
        group=IN_BATTLE,
    )

    pacts: bool = house_rule(
        True,
        YesOrNo(),
        gettext_noop("Sides may make pacts and gifts"),
        gettext_noop("Turning this off leaves the pacts that are in force."),
        rule="P42",
        group=BETWEEN_SIDES,
    )
    pact_notice: int = house_rule(
        1,
        Number(least=0, form_most=20, stepper=True),
        gettext_noop("Turns of notice"),
        gettext_noop(
            "How long a denounced pact still binds, once the other side has learnt of it."
        ),
        rule="P43",
        group=BETWEEN_SIDES,
    )
    pacts_public: bool = house_rule(
        False,
        YesOrNo(),
        gettext_noop("Everyone knows of every pact"),
        gettext_noop("Otherwise only its two sides and the masters do."),
        rule="P49",
        group=BETWEEN_SIDES,
        replaces_text=True,
    )
    shared_victory: bool = house_rule(
        False,
        YesOrNo(),
        gettext_noop("Allies win together"),
        gettext_noop("The war ends once every side that is left is an ally of every other."),
        rule="P49",
        group=BETWEEN_SIDES,
    )

    provinces_to_win: int | None = house_rule(
        None,
        Number(),
        gettext_noop("Provinces to win"),
        gettext_noop("The war ends once a side owns this many."),
        rule="P41",
        group=THE_END,
    )
    score_to_win: int | None = house_rule(
        None,
        Number(),
        gettext_noop("Score to win"),
        gettext_noop("The war ends once a side has this score."),
        rule="P55",
        group=THE_END,
    )
    score_for: ScoreFor = score_for_rule("P55", THE_END)
    last_turn: int | None = house_rule(
        None,
        Number(),
        gettext_noop("Last turn"),
        gettext_noop("The war ends after it, and the highest score wins."),
        rule="P41",
        group=THE_END,
    )

    army_value_cap: int | None = house_rule(
        None,
        Number(),
        gettext_noop("Cap on an army's value"),
        gettext_noop("No purchase or regrouping may take an army past it."),
        rule="P8",
        group=AGAINST_A_LEADER,
    )
    minimum_income: int = house_rule(
        0,
        Number(least=0),
        gettext_noop("Minimum income"),
        gettext_noop("A side that is still in the war gets at least this a turn."),
        rule="P38",
        group=AGAINST_A_LEADER,
    )

    invasion: ladder.Rules = included(ladder.Rules, rule="I15", group=INVASIONS)

    def __post_init__(self) -> None:
        check_table(self.table)

    @property
    def in_points(self) -> bool:
        return self.armies == "points"


def _table(entries: tuple[ColumnEntry, ...]) -> tuple[Column, ...]:
    table = tuple(Column(**dict(entry)) for entry in entries)
    check_table(table)
    return table


def check_table(table: tuple[Column, ...]) -> None:
    limits = [column.up_to for column in table]
    bounded = [limit for limit in limits if limit is not None]
    if limits != [*bounded, None] or any(low >= high for low, high in pairwise(bounded)):
        raise Invalid(
            gettext_noop("The result table's columns must rise, and only the last has no limit.")
        )
    for number, column in enumerate(table, 1):
        _check_rows(number, column)


def _check_rows(number: int, column: Column) -> None:
    if column.draw is None and column.victory is None:
        return
    if column.draw is None or column.victory is None or not 0 <= column.draw <= column.victory:
        raise Invalid(
            gettext_noop(
                "Column %(number)s of the result table needs a limit for a Draw "
                "and one at least as high for a Victory, or neither."
            ),
            number=number,
        )
