"""Squads' battles. Nothing in them is secret, so one player reports and the other confirms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from campaign.battles.actions.opening import BattlePlan, PartyPlan, open_battles
from campaign.battles.kinds import Assessment, BattleKind, Posted, Rolled, reporter_of
from campaign.battles.models import Battle, Party
from campaign.core.models import Turn
from campaign.core.registry import Panel
from campaign.grid import storage
from campaign.grid.cells import cell_name
from campaign.grid.forms.report import ReportForm
from campaign.grid.position import squad_entry
from campaign.grid.wording.events import battle_title, result_text
from campaign.grid.wording.names import action_name, losses_text
from campaign.rules import codec, grid
from campaign.rules.events import Event
from campaign.rules.grid.terms import PHASE_NAMES


def open_all(turn: Turn, state: grid.State) -> list[Battle]:
    campaign = turn.campaign
    leaders, seats = storage.leaders_of(campaign), list(campaign.seats.active())

    def party(battle: grid.Battle, side: str) -> PartyPlan:
        own = [seat for squad in state.fighters(battle, side) for seat in leaders[squad.id]]
        everyone = [seat for seat in seats if seat.side and seat.side.key == side]
        briefing = codec.dump(_field(state, battle))
        return PartyPlan(key=side, briefing=briefing, players=list(dict.fromkeys(own)) or everyone)

    plans = [
        BattlePlan(
            subject=battle.attacker,
            place=cell_name(battle.at),
            parties=[party(battle, side) for side in battle.parties],
        )
        for battle in state.battles
    ]
    return open_battles(
        campaign, storage.KEY, plans, dice=turn.dice, due_at=turn.battles_due, turn=turn
    )


def _field(state: grid.State, battle: grid.Battle) -> grid.State:
    """A briefing: the position cut down to one battle."""
    return grid.State(
        board=grid.Board(state.board.width, state.board.height),
        sides={key: state.sides[key] for key in battle.parties},
        squads={squad.id: squad for squad in state.fighters(battle)},
        rules=state.rules,
        turn=state.turn,
        battles=(battle,),
    )


def field_of(battle: Battle) -> grid.State:
    return codec.load(grid.State, battle.parties.all()[0].briefing)


def report_of(battle: Battle) -> grid.GridReport:
    """The report that was filed, with the winner that a master's verdict names."""
    reporter = reporter_of(battle)
    report = codec.load(grid.GridReport, reporter.report if reporter else {})
    return report if battle.verdict is None else replace(report, winner=battle.verdict["winner"])


class GridBattle(BattleKind):
    key = storage.KEY
    in_halves = False
    waits_for_players = True

    def title(self, party: Party) -> str:
        return battle_title(party.battle.place)

    def size_text(self, party: Party) -> str:
        squads = codec.load(grid.State, party.briefing).squads.values()
        size = sum(
            bool(squad.rank) + squad.standard + len(squad.soldiers) + squad.virtual
            for squad in squads
            if squad.side == party.key
        )
        return _("fighters: %(count)s") % {"count": size}

    def briefing(self, party: Party) -> Panel:
        field = codec.load(grid.State, party.briefing)
        fight = field.battles[0]
        skips = {terms.skips: action_name(action) for action, terms in grid.ACTIONS.items()}
        phases = [
            {"name": _(name), "skipped_by": skips[phase] if phase in fight.skipped else ""}
            for phase, name in PHASE_NAMES.items()
        ]
        forces = [
            {
                "role": role,
                "side": field.sides[side],
                "squads": [squad_entry(field, squad) for squad in field.fighters(fight, side)],
            }
            for role, side in zip((_("Attacking"), _("Defending")), fight.parties, strict=True)
        ]
        has_virtual = any(squad.virtual for squad in field.squads.values())
        context = {"phases": phases, "forces": forces, "has_virtual": has_virtual}
        return Panel("grid/_briefing.html", context)

    def report_form(self, party: Party, posted: Posted, draft: Any) -> ReportForm:
        earlier = None if draft is None else codec.load(grid.GridReport, draft)
        return ReportForm(field_of(party.battle), earlier, **posted)

    def check_report(self, party: Party, report: Any) -> None:
        field = field_of(party.battle)
        grid.check_report(field, field.battles[0], codec.load(grid.GridReport, report))

    def assess(self, battle: Battle) -> Assessment:
        field, report = field_of(battle), report_of(battle)
        result = grid.result_of(field, field.battles[0], report)
        winner = field.sides[report.winner].name if report.winner else ""
        return Assessment(
            summary=result_text(result, winner), result=result.value, winner=report.winner
        )

    def is_told_in(self, battle: Battle, events: Sequence[Event]) -> bool:
        """A grid has no fog."""
        return True

    def outcome(self, battle: Battle, reader: Party | None) -> Panel:
        field, report = field_of(battle), report_of(battle)
        rows = [
            squad_entry(field, squad) | {"lost": losses_text(lost), "hits": lost.soldiers}
            for squad in field.squads.values()
            for lost in [report.losses.get(squad.id, grid.Losses())]
        ]
        by_dice = battle.settled_by == Battle.SettledBy.DICE
        rolls = grid.fight_by_dice(field, field.battles[0], self.dice(battle))[1] if by_dice else ()
        return Panel("grid/_outcome.html", {"rows": rows, "rolls": rolls})

    def verdicts(self, battle: Battle) -> list[tuple[Any, str]]:
        wins = [
            ({"winner": party.key}, result_text(grid.Result.VICTORY, str(party)))
            for party in battle.parties.all()
        ]
        return [*wins, ({"winner": None}, _("Draw"))]

    def roll(self, battle: Battle) -> Rolled:
        field = field_of(battle)
        report = grid.fight_by_dice(field, field.battles[0], self.dice(battle))[0]
        return Rolled({battle.parties.all()[0].key: codec.dump(report)})
