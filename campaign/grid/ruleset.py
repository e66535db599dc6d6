from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.battles.models import Battle
from campaign.core.house_rules import HouseRulesForm
from campaign.core.models import MASTERS, PUBLIC, Campaign, Membership, Side, Turn
from campaign.core.refusals import explain
from campaign.core.registry import Panel
from campaign.core.rulesets import (
    Change,
    Command,
    Describe,
    Figures,
    News,
    Standing,
    TurnRuleset,
)
from campaign.core.scoreboard import Scoreboard
from campaign.grid import battles, history, records, storage
from campaign.grid.actions import editing, loading, ordering
from campaign.grid.drawing import board_file
from campaign.grid.export import EXPORT
from campaign.grid.forms.rules import RulesForm
from campaign.grid.position import Position, board_context
from campaign.grid.rulebook import rulebook
from campaign.grid.table import table_context
from campaign.grid.wording.events import EventWording
from campaign.grid.wording.names import Names, order_text
from campaign.rules import codec, grid
from campaign.rules.dice import Dice
from campaign.rules.errors import RuleError
from campaign.rules.events import Event
from campaign.rules.grid import State, TurnInProgress, arriving

Orders = dict[str, grid.Order]
Reports = dict[str, grid.GridReport]


class GridRuleset(TurnRuleset[State, Orders, TurnInProgress, Reports]):
    key = storage.KEY
    label = _("Squads on a grid")
    summary = _("Squads with morale and officers manoeuvre on an open board. Suits a live event.")
    export = EXPORT
    state_type = State
    orders_type = Orders
    progress_type = TurnInProgress
    reports_type = Reports
    view_type = Position
    masters_give_orders = True
    measures: ClassVar = {"forts": _("Fortifications held"), "fighters": _("Fighters on the board")}

    def home(self, request: HttpRequest, seat: Membership) -> Panel:
        return Panel("grid/_home.html", table_context(seat, request.GET.get("squad")))

    def load(self, campaign: Campaign, scenario: Mapping[str, Any]) -> None:
        loading.load(campaign, grid.from_scenario(scenario))

    def rules_form(
        self, campaign: Campaign, data: Mapping[str, Any] | None = None
    ) -> HouseRulesForm[grid.Rules]:
        return RulesForm(storage.read_state(campaign), data)

    def after_edit(self, campaign: Campaign) -> None:
        editing.trim_hits(campaign)

    def rulebook(self, campaign: Campaign) -> Panel:
        return rulebook(storage.rules_of(campaign))

    def problems(self, campaign: Campaign) -> Sequence[str]:
        state = storage.read_state(campaign)
        found = [
            gettext("%(side)s: no squads on the board.") % {"side": side.name}
            for key, side in state.sides.items()
            if not state.units(key)
        ]
        if (state.rules.forts_to_win or 0) > len(state.forts):
            found.append(gettext("The board has fewer fortifications than a side needs to win."))
        try:
            grid.check_state(state)
        except RuleError as error:
            found.append(explain(error))
        return found

    def read_state(self, campaign: Campaign) -> State:
        return storage.read_state(campaign)

    def write_state(self, campaign: Campaign, state: State) -> None:
        storage.write_state(campaign, state)

    def give_automated_orders(self, turn: Turn) -> None:
        ordering.give_automated_orders(turn)

    def commands(self, sides: Collection[Side]) -> Sequence[Command]:
        return storage.read_commands(sides)

    def give_command(self, campaign: Campaign, key: str, seat: Membership | None) -> None:
        campaign.squads.filter(key=key).update(player=seat)

    def read_orders(self, turn: Turn) -> Orders:
        return storage.orders_of(turn)

    def move(
        self, state: State, orders: Orders, dice: Dice
    ) -> tuple[State, TurnInProgress, Sequence[Event]]:
        progress = grid.move(state, orders, dice)
        return progress.state, progress, progress.events

    def open_battles(self, turn: Turn, state: State, progress: TurnInProgress) -> list[Battle]:
        return battles.open_all(turn, state)

    def read_reports(self, turn: Turn) -> Reports:
        settled = turn.battles.filter(status=Battle.Status.SETTLED).with_parties()
        return {battle.subject: battles.report_of(battle) for battle in settled}

    def close(
        self, state: State, progress: TurnInProgress, reports: Reports, dice: Dice
    ) -> tuple[State, Sequence[Event]]:
        # Masters may have edited the rows since movement.
        return grid.close(replace(progress, state=state), reports)

    def views(self, state: State, progress: TurnInProgress | None) -> Mapping[str, Any]:
        view = codec.dump(Position(state, progress.initiative if progress else ()))
        return dict.fromkeys([*state.sides, PUBLIC, MASTERS], view)

    def last_turn(self, campaign: Campaign) -> int | None:
        return storage.rules_of(campaign).last_turn

    def standing(self, state: State) -> Standing:
        ending = grid.ending_of(state)
        out = [side for side in state.sides if not state.units(side)]
        return Standing(out, ending.winners if ending else None)

    def describer(self, turn: Turn) -> Describe:
        return lambda _audience, events: EventWording(turn.campaign).lines(events)

    def news(
        self, turn: Turn, audience: str, steps: Mapping[str, Sequence[Event]], view: Any
    ) -> News:
        return records.news(turn, audience, steps, codec.load(Position, view).state)

    def picture(self, campaign: Campaign, view: Any) -> Panel:
        return Panel("grid/_picture.html", board_context(codec.load(Position, view)))

    def poster(self, campaign: Campaign, view: Any, title: str) -> str:
        return board_file(codec.load(Position, view).state, title)

    def scoreboard(self, campaign: Campaign, view: Any) -> Scoreboard:
        figures = history.figures_of(view)
        columns = {str(label): figures[measure] for measure, label in self.measures.items()}
        return Scoreboard(leads=figures["forts"], columns=columns)  # forts decide it (G15)

    def fit(self, state: State, today: State) -> State:
        return grid.fit(state, today)

    def readmit(self, state: State, arrival: State, side: str) -> State:
        return arriving.readmit(state, arrival, side)

    def figures(self, campaign: Campaign, views: Mapping[str, Any]) -> Mapping[str, Figures]:
        return dict.fromkeys(views, history.figures_of(views[PUBLIC]))

    def describe_orders(
        self, campaign: Campaign, state: State, orders: Orders
    ) -> Mapping[str, Sequence[str]]:
        names = Names.of(campaign)
        words: dict[str, list[str]] = {side: [] for side in state.sides}
        for key, squad in state.squads.items():
            if key in orders:
                words[squad.side].append(f"{names.squad(key)}: {order_text(orders[key], names)}")
        return words

    def with_report(self, reports: Reports, battle: Battle) -> Reports:
        return reports | {battle.subject: battles.report_of(battle)}

    def adjust(
        self, campaign: Campaign, was: State, would: State, now: State
    ) -> tuple[State, Sequence[Change]]:
        state, adjustments = grid.adjust(was, would, now)
        return state, history.changes_in_words(Names.of(campaign), adjustments)
