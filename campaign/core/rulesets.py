"""What a rule system gives the site. Nothing outside its own app asks which one it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise
from pydantic import Field

from campaign.core.headlines import Headline
from campaign.core.house_rules import HouseRulesForm
from campaign.core.models import Campaign, Membership, Side, Turn
from campaign.core.registry import Panel
from campaign.core.scoreboard import Front, Scoreboard
from campaign.rules.adjusting import Adjustment
from campaign.rules.dice import Dice, Roll
from campaign.rules.events import Event

State = TypeVar("State")
Orders = TypeVar("Orders")
Progress = TypeVar("Progress")
Reports = TypeVar("Reports")


@dataclass(frozen=True, kw_only=True)
class Line:
    """An event in the reader's words. It unfolds to its rule, its details and its dice."""

    text: str
    icon: str
    rule: str
    rule_text: object  # worded by `str`, only if it is shown
    details: tuple[str, ...] = ()
    rolls: tuple[tuple[str, Roll], ...] = ()  # each with what it was rolled for
    hints: tuple[StrOrPromise, ...] = ()  # what the rule's own terms mean
    headline: Headline | None = None  # set if a turn's news should open with it


# Words the events that an audience may know of, in the active language.
Describe = Callable[[str, Sequence[Event]], list[Line]]


@dataclass(frozen=True)
class News:
    """A turn for one audience: the lines of each kind of step, and the map with its moves."""

    lines: Mapping[str, Sequence[Line]]
    picture: Panel


# For each kind of Slot, the function that puts its value in words.
SlotWording = Mapping[str, Callable[[Any], str]]


@dataclass(frozen=True)
class Change:
    """An `Adjustment` whose slots are filled with names. Each reader gets it in his language."""

    template: str
    params: Mapping[str, object]
    sides: tuple[str, ...]
    remark: str = ""
    applies: bool = True

    @classmethod
    def of(cls, adjustment: Adjustment, wording: SlotWording) -> "Change":
        params = {name: wording[slot.kind](slot.value) for name, slot in adjustment.slots.items()}
        return cls(
            adjustment.template, params, adjustment.sides, adjustment.remark, adjustment.applies
        )

    @property
    def text(self) -> str:
        return gettext(self.template) % self.params

    @property
    def remark_text(self) -> str:
        return gettext(self.remark) % self.params if self.remark else ""


# By measure, then by the key of each side for which it is known.
Figures = dict[str, dict[str, int]]


@dataclass(frozen=True)
class Standing:
    """Sides by key. `winners` is None while the campaign goes on."""

    out: Collection[str] = ()
    winners: Collection[str] | None = None


@dataclass(frozen=True, kw_only=True)
class Command:
    """An army or a squad that a player can be given. Seats are named by their ids."""

    key: str
    name: str
    side_id: int
    commander: int | None
    # Those who owe its orders: the commander, and whoever else the ruleset gives it to.
    leaders: Collection[int | None]

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, kw_only=True)
class DiceSource:
    """A turn, or something else with a seed of its own, whose rolls can be checked."""

    key: str
    title: str
    opened_at: datetime
    seeds: Sequence[str]  # the newest first, if a roll-back has changed it
    rolls: Callable[[], Iterable[Roll]]  # all but the draws of players, which its battles hold
    battles: QuerySet[Any]
    is_rolled_back: bool = False


Amount = Annotated[int, Field(ge=0, le=10**15)]


@dataclass(frozen=True, kw_only=True)
class ExportRules:
    """What a file may hold of a ruleset. Tables are named as `app.model`."""

    # The type of each JSON column that it writes, as `app.model.field`.
    shapes: Mapping[str, Any]
    # The type of what each kind of line on its order sheets holds.
    lines: Mapping[str, Any] = field(default_factory=dict)
    # The most that a JSON key of this name may hold, where a number costs the site work.
    ceilings: Mapping[str, int] = field(default_factory=dict)
    # Tables that stay out of files, each with why.
    left_out: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class PactRules:
    """How pacts work in a campaign. Without turns, they begin and end at once."""

    are_offered: bool
    has_turns: bool
    are_public: bool = False
    notice: int = 0
    allies_win: bool = False


class ProblemWithRules(str):
    """One of `Ruleset.problems` that is mended in the house rules."""


class Ruleset(ABC):
    key: ClassVar[str]
    label: ClassVar[StrOrPromise]
    summary: ClassVar[StrOrPromise]
    export: ClassVar[ExportRules]
    # Its sides have treasuries, into which its aftermath pays what friendlies earn.
    has_coins: ClassVar[bool] = False

    @abstractmethod
    def home(self, request: HttpRequest, seat: Membership) -> Panel:
        """The centrepiece of the campaign's home, built from the view of `seat.audience`."""

    @abstractmethod
    def load(self, campaign: Campaign, scenario: Mapping[str, Any]) -> None:
        """Fill an empty campaign with a scenario's rules, sides and starting position."""

    @abstractmethod
    def rules_form(
        self, campaign: Campaign, data: Mapping[str, Any] | None = None
    ) -> HouseRulesForm[Any]:
        """The house rules, each with its default and a line of explanation."""

    @abstractmethod
    def rulebook(self, campaign: Campaign) -> Panel:
        """The rules as this campaign's settings make them."""

    @abstractmethod
    def scoreboard(self, campaign: Campaign, view: Any) -> Scoreboard:
        """The numbers for the standings, from only what a view or a `snapshot` shows."""

    @abstractmethod
    def poster(self, campaign: Campaign, view: Any, title: str) -> str:
        """A view or a `snapshot` as an SVG that needs no other file."""

    def snapshot(self, campaign: Campaign) -> Any:
        """Today's `scoreboard.Snapshot` as JSON data, in a campaign without turns."""
        return None

    def has_map(self, campaign: Campaign) -> bool:
        return True

    def has_fog(self, campaign: Campaign) -> bool:
        """Whether a turn's battles are hidden from the sides that are not in them."""
        return False

    def fronts(self, campaign: Campaign) -> Sequence[Front]:
        return ()

    def problems(self, campaign: Campaign) -> Sequence[str]:
        """What a master should know before he starts the campaign."""
        return ()

    def winners(self, campaign: Campaign, now: datetime) -> Collection[str] | None:
        """Sides' keys if a campaign without turns has come to its end, else None."""
        return None

    def do_what_is_due(self, campaign: Campaign, now: datetime) -> datetime | None:
        """Under the lock, once the battles have been reviewed. Says when to look again."""
        return None

    def edit_check(self, campaign: Campaign) -> Callable[[], None]:
        """Note what depends on the true state, before a master edits it on the site or in admin.

        The function is called after the edit, and raises a Refusal if the edit has broken that.
        """
        return lambda: None

    def after_edit(self, campaign: Campaign) -> None:  # noqa: B027
        """Under the lock, when a master has edited the true state, before views are rebuilt."""

    def friendly_prize(self, campaign: Campaign) -> str:
        """A sentence on what a friendly's winner gains, if anything."""
        return ""

    def after_end(self, campaign: Campaign) -> None:  # noqa: B027
        """Under the lock, when the campaign has ended and its open battles are cancelled."""

    def pact_rules(self, campaign: Campaign) -> PactRules | None:
        """None if the rule system knows no pacts."""
        return None

    def accepts_pact(self, campaign: Campaign, side: Side, other: Side, kind: str) -> bool:
        """Whether a side that the site plays signs what `other` offers."""
        return False

    def gifts(self, master: Membership) -> Sequence[tuple[int, str]]:
        """The latest gifts that he may know of, in words, each with the number of its turn."""
        return ()

    def dice_sources(self, campaign: Campaign) -> Iterable[DiceSource]:
        """What has a seed of its own, besides turns."""
        return ()


class TurnRuleset(Ruleset, Generic[State, Orders, Progress, Reports]):
    """A ruleset of secret orders, movement, battles and an aftermath, which `turns` drives.

    The four types are stored through `campaign.rules.codec`. Methods that take a campaign or a
    turn are called under the lock when they write; the others are pure.
    """

    state_type: ClassVar[Any]
    orders_type: ClassVar[Any]
    progress_type: ClassVar[Any]
    reports_type: ClassVar[Any]
    # What `views` gives, and the title of the chart for each measure that `figures` gives.
    view_type: ClassVar[Any]
    measures: ClassVar[Mapping[str, StrOrPromise]]
    # Whether its pages let a master give a side's orders.
    masters_give_orders: ClassVar[bool] = False

    @abstractmethod
    def read_state(self, campaign: Campaign) -> State: ...

    @abstractmethod
    def write_state(self, campaign: Campaign, state: State) -> None:
        """Store what play changes, so that `read_state` gives this state."""

    @abstractmethod
    def give_automated_orders(self, turn: Turn) -> None:
        """Fill in and make ready the sheets of the sides that the site plays."""

    @abstractmethod
    def commands(self, sides: Collection[Side]) -> Sequence[Command]:
        """These sides' troops in play, with their commanders."""

    @abstractmethod
    def give_command(self, campaign: Campaign, key: str, seat: Membership | None) -> None: ...

    @abstractmethod
    def read_orders(self, turn: Turn) -> Orders: ...

    @abstractmethod
    def move(
        self, state: State, orders: Orders, dice: Dice
    ) -> tuple[State, Progress, Sequence[Event]]: ...

    @abstractmethod
    def open_battles(self, turn: Turn, state: State, progress: Progress) -> Sequence[Any]:
        """Gives the turn's battles, with their parties."""

    @abstractmethod
    def read_reports(self, turn: Turn) -> Reports: ...

    @abstractmethod
    def close(
        self, state: State, progress: Progress, reports: Reports, dice: Dice
    ) -> tuple[State, Sequence[Event]]: ...

    @abstractmethod
    def views(self, state: State, progress: Progress | None) -> Mapping[str, Any]:
        """JSON data for each side's key, for PUBLIC and for MASTERS."""

    @abstractmethod
    def last_turn(self, campaign: Campaign) -> int | None: ...

    @abstractmethod
    def standing(self, state: State) -> Standing: ...

    @abstractmethod
    def describer(self, turn: Turn) -> Describe:
        """What words this turn's events. Names that players can change are as they were then."""

    @abstractmethod
    def news(
        self, turn: Turn, audience: str, steps: Mapping[str, Sequence[Event]], view: Any
    ) -> News:
        """Tell and draw a turn from only this audience's events, and its view after them."""

    @abstractmethod
    def picture(self, campaign: Campaign, view: Any) -> Panel:
        """One of `views`, drawn with nothing to tap: for the desk, history and previews."""

    @abstractmethod
    def fit(self, state: State, today: State) -> State:
        """An old position without whatever has been deleted since, ready for `write_state`."""

    @abstractmethod
    def readmit(self, state: State, arrival: State, side: str) -> State:
        """An old position that may lack this side, with the side as it stood in `arrival`."""

    @abstractmethod
    def figures(self, campaign: Campaign, views: Mapping[str, Any]) -> Mapping[str, Figures]:
        """Count a few numbers for each of `views`, using only what that view shows."""

    @abstractmethod
    def describe_orders(
        self, campaign: Campaign, state: State, orders: Orders
    ) -> Mapping[str, Sequence[str]]:
        """Every side's orders in words, by its key."""

    @abstractmethod
    def with_report(self, reports: Reports, battle: Any) -> Reports:
        """The same reports, but with what this settled battle and its parties now hold."""

    @abstractmethod
    def adjust(
        self, campaign: Campaign, was: State, would: State, now: State
    ) -> tuple[State, Sequence[Change]]:
        """An aftermath gave `was` and should have given `would`: carry that over into `now`."""

    def after_turn_opens(self, turn: Turn) -> None:
        """Keep whatever a roll-back to this turn will need besides the state."""

    def before_roll_back(self, turn: Turn) -> None:
        """This turn and all later ones are about to be superseded."""


AnyTurnRuleset = TurnRuleset[Any, Any, Any, Any]

RULESETS: dict[str, Ruleset] = {}


def register(ruleset: Ruleset) -> None:
    RULESETS[ruleset.key] = ruleset


def ruleset_of(campaign: Campaign) -> Ruleset:
    return RULESETS[campaign.ruleset]


def turn_ruleset_of(campaign: Campaign) -> AnyTurnRuleset:
    """The ruleset of a campaign that has turns. Any other campaign raises a TypeError."""
    ruleset = ruleset_of(campaign)
    if not isinstance(ruleset, TurnRuleset):
        raise TypeError(f"{ruleset.key} campaigns have no turns")
    return ruleset
