"""One unit's order. It offers what the engine offers, and says why the rest is locked."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.grid.cells import cell_name
from campaign.grid.wording.names import Names, action_name, rank_name
from campaign.rules.grid import Action, Cell, Kind, Offer, Order, State, offers_for
from campaign.rules.grid.board import DIRECTIONS, heading
from campaign.rules.grid.orders import Reason
from campaign.ui.numbers import signed

NO_ACTION = "none"
_ARROWS = dict(zip(DIRECTIONS, "↑→↓←", strict=True))


@dataclass(frozen=True)
class Deed:
    """A turn action together with its aim, so that one tap chooses both."""

    order: Order
    label: str
    cell: Cell | None = None

    @property
    def value(self) -> str:
        return deed_value(self.order)

    @property
    def target(self) -> str:
        return cell_name(self.cell) if self.cell else ""


def deed_value(order: Order) -> str:
    aims = [*map(cell_name, order.cells), order.fort, order.commander]
    return ":".join([order.action or NO_ACTION, *filter(None, aims)])


def _deeds(state: State, unit: str, offer: Offer) -> Iterator[Deed]:
    names, action = Names.within(state), offer.action
    for route in offer.routes:
        way = "".join(_ARROWS[heading(*step)] for step in pairwise((state.squads[unit].at, *route)))
        # A march there and back is lawful, but a tap on the squad itself should not order it.
        goal = None if route[-1] == state.squads[unit].at else route[-1]
        yield Deed(Order(action, route), f"{way} {cell_name(route[-1])}", goal)
    for fort in offer.forts:
        yield Deed(Order(action, fort=fort), names.fort(fort), state.forts[fort].at)
    if not (offer.routes or offer.forts):
        yield Deed(Order(action), action_name(action))
    for key in offer.commanders if len(offer.commanders) > 1 else ():
        label = _("%(squad)s in command") % {"squad": names.squad(key)}
        yield Deed(Order(action, commander=key), label)


def _effects() -> dict[Action, str]:
    return {
        Action.MOVE: _("Step to a cell, and fight any enemy there."),
        Action.ATTACK: _("Fight the enemy in a cell without leaving yours."),
        Action.REST: _("Each wounded soldier regains a hit."),
        Action.FORCED_MARCH: _("Two steps, unless an enemy stops the first."),
        Action.SIEGE: _("Stay in this cell for three turns to take it."),
        Action.MERGE: _("The other squads must order it too."),
        Action.SPLIT: _("Each squad keeps the army's morale."),
        Action.PURSUIT: _("Follow an enemy who gives way, and force a battle."),
        Action.ONSLAUGHT: _("Your battle skips its Shooting phase."),
        Action.BREAKTHROUGH: _("Your battle skips its Terrain phase."),
        Action.RETREAT: _("Step straight back from the attacker."),
        Action.FLIGHT: _("Run, losing half the virtual fighters."),
    }


def _lock(offer: Offer) -> str:
    if offer.refusal and offer.refusal.reason == Reason.RANK:
        return _("Needs the rank of %(rank)s.") % {"rank": rank_name(offer.needs)}
    lock = offer.lock()
    return lock.render(_) if lock else ""


class OrderForm(forms.Form):
    deed = forms.ChoiceField()
    options = forms.MultipleChoiceField(required=False)
    reaction = forms.ChoiceField(required=False)
    turn = forms.CharField()
    seen = forms.CharField(required=False)

    def __init__(self, state: State, unit: str, standing: Order, **kwargs: Any) -> None:
        initial = {
            "deed": deed_value(standing),
            "options": list(standing.options),
            "reaction": standing.reaction or "",
        }
        super().__init__(initial=initial, **kwargs)
        self.offers = offers_for(state, unit)
        open_to = [offer for offer in self.offers.values() if offer.available]
        deeds = [d for o in open_to if o.kind == Kind.TURN for d in _deeds(state, unit, o)]
        self.deeds = {deed.value: deed for deed in [Deed(Order(), ""), *deeds]}
        choices: dict[str, list[str]] = {
            "deed": list(self.deeds),
            "options": [offer.action for offer in open_to if offer.kind == Kind.OPTION],
            "reaction": [offer.action for offer in open_to if offer.kind == Kind.REACTION],
        }
        for name, values in choices.items():
            field: Any = self.fields[name]
            field.choices = [(str(value), value) for value in values]
            field.error_messages["invalid_choice"] = _(
                "The squad cannot do that now. Choose again."
            )

    def order(self) -> Order:
        data = self.cleaned_data
        return replace(
            self.deeds[data["deed"]].order,
            options=tuple(action for action in Action if action in data["options"]),
            reaction=Action(data["reaction"]) if data["reaction"] else None,
        )

    def targets(self) -> list[Cell]:
        return sorted({deed.cell for deed in self.deeds.values() if deed.cell})

    def menu(self) -> dict[str, list[dict[str, Any]]]:
        """The offers by kind, and under `locked` those that cannot be chosen."""
        menu: dict[str, list[dict[str, Any]]] = {}
        effects = _effects()
        for action, offer in self.offers.items():
            lock = _lock(offer)
            entry = {
                "value": action.value,
                "name": action_name(action),
                "cost": signed(offer.morale),
                "tone": "success" if offer.morale > 0 else "danger" if offer.morale else "",
                "note": lock or effects[action],
                "deeds": [deed for deed in self.deeds.values() if deed.order.action == action],
            }
            menu.setdefault("locked" if lock else offer.kind.value, []).append(entry)
        return menu
