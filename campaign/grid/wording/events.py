"""Events as the lines of a report."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.core.headlines import Headline
from campaign.core.models import Campaign
from campaign.core.rulesets import Line
from campaign.grid.cells import cell_name
from campaign.grid.rulebook import rule_texts
from campaign.grid.storage import rules_of
from campaign.grid.wording.names import Names, action_name, losses_text, order_text, rank_name
from campaign.rules.events import Event
from campaign.rules.grid import Action, Result
from campaign.rules.grid import events as e
from campaign.rules.grid.terms import CAUSE_NAMES, OBSTACLE_TEXTS, PHASE_NAMES, SIEGE_TURNS
from campaign.ui.numbers import signed

# An icon and a text.
Told = tuple[str, str]


class EventWording:
    def __init__(self, campaign: Campaign, audience: str = "") -> None:
        self.audience = audience
        self.names = Names.of(campaign)
        self.rules = rule_texts(rules_of(campaign))

    def lines(self, events: Iterable[Event]) -> list[Line]:
        return [line for event in events if (line := self.line(event))]

    def line(self, event: Event) -> Line | None:
        tellers = (_orders, _fortunes, _battles, _armies, _sieges)
        told = next(filter(None, (tell(event, self.names) for tell in tellers)), None)
        if told is None:
            return None
        rolled_for = map(self.names.squad, getattr(event, "units", ()))
        return Line(
            icon=told[0],
            text=told[1],
            rule=event.rule,
            rule_text=self.rules[event.rule],
            details=_details(event),
            rolls=tuple(zip(rolled_for, event.rolls, strict=False)),
            headline=_headline(event, self.audience),
        )


def _headline(event: Event, audience: str) -> Headline | None:
    match event:
        case e.BattleBegan() | e.Besieged(turns=0):
            return Headline.BEGUN
        case e.BattleEnded(battle=battle) if event.winner and audience in (
            battle.attacking_side,
            battle.defending_side,
        ):
            return Headline.WON if event.winner == audience else Headline.LOST
        case e.FortTaken():
            return Headline.LOST if event.former_owner == audience else Headline.TAKEN
        case e.BattleEnded() | e.BattleCarried() | e.Gone() | e.Besieged() | e.SiegeLifted():
            return Headline.FOUGHT
        case e.OrderRefused() | e.ActionFailed():
            return Headline.FAILED
    return None


def result_text(result: Result, winner: str) -> str:
    if result == Result.DRAW:
        return _("Draw")
    text = _("Rout, won by %(side)s") if result == Result.ROUT else _("Victory for %(side)s")
    return text % {"side": winner}


def _details(event: Event) -> tuple[str, ...]:
    if isinstance(event, e.BattleBegan):
        return (", ".join(_(PHASE_NAMES[phase]) for phase in event.battle.phases),)
    if isinstance(event, e.LossesTaken) and event.losses.soldiers:
        return (_("Hits left: %(hits)s") % {"hits": ", ".join(map(str, event.losses.soldiers))},)
    return ()


def _about(icon: str, who: str, text: str, **slots: object) -> Told:
    # A name before a colon needs no agreement in number or gender.
    return icon, f"{who}: {text % slots if slots else text}"


def _orders(event: Event, names: Names) -> Told | None:
    match event:
        case e.InitiativeSet():
            return _about("dices", _("Initiative"), names.several(event.units))
        case e.OrderGiven():
            order = order_text(event.order, names)
            return _about("scroll-text", names.squad(event.unit), _("order: %(o)s"), o=order)
        case e.OrderRefused():
            why = event.refusal.error().render(_)
            return _about("ban", names.squad(event.unit), _("order refused. %(why)s"), why=why)
        case e.ActionFailed():
            text, why = _("%(action)s came to nothing. %(why)s"), _(OBSTACLE_TEXTS[event.obstacle])
            who = names.squad(event.unit)
            return _about("ban", who, text, action=action_name(event.action), why=why)
        case e.Moved():
            is_driven = event.how == e.Movement.DRIVEN_OUT
            how = _("Driven out") if is_driven else action_name(Action(event.how))
            way = f"{how}, {cell_name(event.origin)} → {cell_name(event.to)}"
            return _about("footprints", names.squad(event.unit), way)
        case e.Rested():
            return _about("tent", names.squad(event.unit), action_name(Action.REST))
    return None


def _fortunes(event: Event, names: Names) -> Told | None:
    who = names.several(getattr(event, "squads", ()))
    match event:
        case e.MoraleChanged():
            why = ", ".join(f"{_(CAUSE_NAMES[c.cause])} {signed(c.amount)}" for c in event.changes)
            text = _("morale") + f" {signed(event.before)} → {signed(event.after)} ({why})"
            return _about("flame", who, text)
        case e.RankChanged():
            ranks = f"{rank_name(event.before)} → {rank_name(event.after)}"
            return _about("crown", who, f"{ranks} ({_(CAUSE_NAMES[event.cause])})")
        case e.WinCounted():
            return _about("trophy", who, _("victories towards the next rank") + f": {event.wins}")
        case e.LossesTaken():
            return _about("skull", who, _("losses: %(lost)s"), lost=losses_text(event.losses))
        case e.Gone():
            return _about(
                "skull", who, _("taken prisoner") if event.prisoners else _("off the board")
            )
    return None


def _battles(event: Event, names: Names) -> Told | None:
    if isinstance(event, e.Attacked):
        text, enemies = _("attack on %(cell)s (%(enemies)s)"), names.several(event.enemies)
        who = names.squad(event.unit)
        return _about("sword", who, text, cell=cell_name(event.at), enemies=enemies)
    if not isinstance(event, e.BattleBegan | e.BattleEnded | e.BattleCarried):
        return None
    battle = event.battle
    title = battle_title(cell_name(battle.at))
    if isinstance(event, e.BattleBegan):
        foes = f"{names.squad(battle.attacker)} — {names.several(battle.defenders)}"
        return _about("swords", title, foes)
    if isinstance(event, e.BattleEnded):
        return _about("trophy", title, result_text(event.result, names.side(event.winner or "")))
    return _about("hourglass", title, _("carried over to the next turn"))


def battle_title(place: str) -> str:
    return _("Battle in cell %(cell)s") % {"cell": place}


def _armies(event: Event, names: Names) -> Told | None:
    who = names.several(getattr(event, "squads", ()))
    match event:
        case e.Merged():
            text = _("merged into an army, with %(squad)s in command")
            return _about("users", who, text, squad=names.squad(event.commander))
        case e.Parted():
            return _about("arrow-left-right", who, _("no longer an army"))
        case e.CommandPassed():
            return _about("crown", who, _("%(squad)s in command"), squad=names.squad(event.after))
    return None


def _sieges(event: Event, names: Names) -> Told | None:
    if not isinstance(event, e.Besieged | e.SiegeLifted | e.FortTaken):
        return None
    fort, squad = names.fort(event.fort), names.squad(event.unit)
    if isinstance(event, e.Besieged):
        return _about("castle", fort, siege_text(squad, event.turns))
    text = (
        _("taken (%(squad)s)") if isinstance(event, e.FortTaken) else _("siege lifted (%(squad)s)")
    )
    return _about("castle", fort, text, squad=squad)


def siege_text(squad: str, turns: int) -> str:
    slots = {"squad": squad, "turns": turns, "all": SIEGE_TURNS}
    return _("siege, %(turns)s of %(all)s (%(squad)s)") % slots
