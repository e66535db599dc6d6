from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.battles.models import Battle
from campaign.core.automation import automated_sides
from campaign.core.knowledge import view_of
from campaign.core.models import MASTERS, PUBLIC, Campaign, Membership, Side, Turn
from campaign.core.registry import Panel
from campaign.core.rulesets import (
    Change,
    Command,
    Describe,
    Figures,
    News,
    PactRules,
    Standing,
    TurnRuleset,
)
from campaign.core.scoreboard import Scoreboard
from campaign.diplomacy.actions import binding
from campaign.friendlies.prizes import prizes_of
from campaign.invasions.actions import checkpoints
from campaign.invasions.ruleset import WithInvasions
from campaign.map.actions import revise
from campaign.map.facts import map_facts_of
from campaign.map.world import rules_of, world_of
from campaign.provinces import (
    edit_checks,
    gazette,
    history,
    invading,
    pacts,
    pages,
    problems,
    storage,
    turn_map,
    wording,
)
from campaign.provinces.battles import opening, results
from campaign.provinces.battles.actions import reconsider_results
from campaign.provinces.export import EXPORT
from campaign.provinces.house_rules import ProvinceRulesForm
from campaign.provinces.orders.actions import write_whole_sheet
from campaign.provinces.orders.storage import orders_of
from campaign.provinces.rulebook import rulebook
from campaign.provinces.score import invasion_games
from campaign.provinces.values import Movement, Results
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.dice import Dice
from campaign.rules.events import Event
from campaign.rules.provinces import arriving
from campaign.rules.provinces.house_rules import INVASIONS
from campaign.rules.provinces.prizes import pay_prizes
from campaign.rules.provinces.scenario import read_scenario

Sheets = dict[str, rules.Orders]


class ProvinceWar(WithInvasions, TurnRuleset[rules.State, Sheets, Movement, Results]):
    key = storage.KEY
    label = _("Province war")
    summary = _("Armies march, scout and attack across a map under the fog of war.")
    export = EXPORT
    has_coins = True

    state_type = rules.State
    orders_type = Sheets
    progress_type = Movement
    reports_type = Results
    view_type = rules.View
    measures: ClassVar = {"provinces": _("Provinces held"), "strength": _("Value of the armies")}

    def home(self, request: HttpRequest, seat: Membership) -> Panel:
        return pages.home(request, seat)

    def news(
        self, turn: Turn, audience: str, steps: Mapping[str, Sequence[Event]], view: Any
    ) -> News:
        return turn_map.news(turn, audience, steps, codec.load(rules.View, view))

    def picture(self, campaign: Campaign, view: Any) -> Panel:
        return pages.picture(campaign, codec.load(rules.View, view))

    def poster(self, campaign: Campaign, view: Any, title: str) -> str:
        return gazette.poster(campaign, view, title)

    def scoreboard(self, campaign: Campaign, view: Any) -> Scoreboard:
        return gazette.scoreboard(campaign, view)

    def has_fog(self, campaign: Campaign) -> bool:
        return rules_of(campaign).fog != "none"

    def describer(self, turn: Turn) -> Describe:
        return wording.describer(turn.campaign, turn)

    def rules_form(
        self, campaign: Campaign, data: Mapping[str, Any] | None = None
    ) -> ProvinceRulesForm:
        form = ProvinceRulesForm(rules_of(campaign), data)
        if not campaign.provinces.filter(invasion=True).exists():
            form.leave_out(INVASIONS)
        return form

    def rulebook(self, campaign: Campaign) -> Panel:
        return rulebook(campaign)

    def problems(self, campaign: Campaign) -> Sequence[str]:
        return problems.problems(campaign)

    def load(self, campaign: Campaign, scenario: Mapping[str, Any]) -> None:
        parsed = read_scenario(scenario)
        storage.store_scenario(campaign, parsed)
        invading.load_invasions(campaign, parsed)

    def edit_check(self, campaign: Campaign) -> Callable[[], None]:
        check_owners = super().edit_check(campaign)
        check_armies = edit_checks.armies_check(campaign)

        def check() -> None:
            check_owners()
            check_armies()

        return check

    def after_edit(self, campaign: Campaign) -> None:
        revise(campaign)
        reconsider_results(campaign)

    def after_turn_opens(self, turn: Turn) -> None:
        checkpoints.keep(turn)

    def before_roll_back(self, turn: Turn) -> None:
        checkpoints.roll_back(turn)
        binding.roll_back(turn)

    def pact_rules(self, campaign: Campaign) -> PactRules:
        house = rules_of(campaign)
        return PactRules(
            are_offered=house.pacts,
            has_turns=True,
            # With "Everything", the gazette prints the masters' report, pacts and all.
            are_public=house.pacts_public or campaign.publicity == Campaign.Publicity.ALL,
            notice=house.pact_notice,
            allies_win=house.shared_victory,
        )

    def accepts_pact(self, campaign: Campaign, side: Side, other: Side, kind: str) -> bool:
        return pacts.bot_accepts(campaign, side, other, kind)

    def gifts(self, master: Membership) -> Sequence[tuple[int, str]]:
        return pacts.latest_gifts(master)

    def read_state(self, campaign: Campaign) -> rules.State:
        return storage.read_state(campaign)

    def write_state(self, campaign: Campaign, state: rules.State) -> None:
        storage.write_state(campaign, state)

    def give_automated_orders(self, turn: Turn) -> None:
        campaign = turn.campaign
        sides = campaign.sides.filter(key__in=automated_sides(campaign))
        promised = pacts.promised_peace(turn) if sides else {}
        for side in sides:
            view = codec.load(rules.View, view_of(turn, side.key))
            orders = rules.bot_orders(
                world_of(campaign), view, turn.dice, promised.get(side.key, ())
            )
            write_whole_sheet(turn, side, orders)

    def commands(self, sides: Collection[Side]) -> Sequence[Command]:
        return storage.read_commands(sides)

    def give_command(self, campaign: Campaign, key: str, seat: Membership | None) -> None:
        campaign.armies.filter(key=key).update(commander=seat)

    def read_orders(self, turn: Turn) -> Sheets:
        return orders_of(turn)

    def move(
        self, state: rules.State, orders: Sheets, dice: Dice
    ) -> tuple[rules.State, Movement, Sequence[Event]]:
        moved = rules.move(state, orders, dice)
        return moved.state, Movement.of(moved), moved.events

    def open_battles(self, turn: Turn, state: rules.State, progress: Movement) -> list[Battle]:
        battles = opening.open_battles(turn, progress.upon(state))
        invading.open_invasions(turn, progress.upon(state))
        return battles

    def read_reports(self, turn: Turn) -> Results:
        return replace(
            results.results_of(turn),
            invasion_games=invasion_games(turn),
            invasions=invading.statuses(turn),
            invasion_refuges=invading.refuges(turn),
            dealings=pacts.dealings_of(turn),
            prizes=prizes_of(turn),
        )

    def close(
        self, state: rules.State, progress: Movement, reports: Results, dice: Dice
    ) -> tuple[rules.State, Sequence[Event]]:
        turn = progress.upon(state)
        for province, figures in sorted(reports.ambushes.items()):
            turn = rules.commit_ambush(turn, province, figures)
        refuges = {
            (province, side): refuge
            for province, named in reports.invasion_refuges.items()
            for side, refuge in named.items()
        }
        closed = rules.close(
            turn,
            reports.reports,
            dice,
            carry=reports.carried,
            invasions=reports.invasions,
            invasion_refuges=refuges,
            dealings=reports.dealings,
            invasion_games=reports.invasion_games,
        )
        closed = pay_prizes(closed, reports.prizes)
        return closed.state, (*turn.events, *closed.events)

    def views(self, state: rules.State, progress: Movement | None) -> Mapping[str, Any]:
        now = progress.upon(state) if progress else state
        shared = {PUBLIC: rules.public_view(now), MASTERS: rules.master_view(now)}
        return {key: codec.dump(view) for key, view in (rules.side_views(now) | shared).items()}

    def last_turn(self, campaign: Campaign) -> int | None:
        return rules_of(campaign).last_turn

    def standing(self, state: rules.State) -> Standing:
        ending = rules.ending(state)
        return Standing(rules.sides_out(state), ending.winners if ending else None)

    def fit(self, state: rules.State, today: rules.State) -> rules.State:
        return rules.fit(state, today)

    def readmit(self, state: rules.State, arrival: rules.State, side: str) -> rules.State:
        return arriving.readmit(state, arrival, side)

    def figures(self, campaign: Campaign, views: Mapping[str, Any]) -> Mapping[str, Figures]:
        map_facts = map_facts_of(campaign)
        return {key: history.figures_of(map_facts, view) for key, view in views.items()}

    def describe_orders(
        self, campaign: Campaign, state: rules.State, orders: Sheets
    ) -> Mapping[str, Sequence[str]]:
        return history.orders_in_words(campaign, orders)

    def with_report(self, reports: Results, battle: Battle) -> Results:
        return results.with_report(reports, battle)

    def adjust(
        self, campaign: Campaign, was: rules.State, would: rules.State, now: rules.State
    ) -> tuple[rules.State, Sequence[Change]]:
        state, adjustments = rules.adjust(was, would, now)
        return state, history.changes_in_words(campaign, adjustments)
