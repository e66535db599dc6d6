"""The game's pieces, ranks and orders in the reader's language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.grid.cells import cell_name
from campaign.rules.grid import ACTIONS, Action, Losses, Order, Rank, State
from campaign.rules.grid.terms import RANK_NAMES


@dataclass(frozen=True)
class Names:
    squads: Mapping[str, str]
    sides: Mapping[str, str]
    forts: Mapping[str, str]

    @classmethod
    def of(cls, campaign: Campaign) -> "Names":
        """The names of a campaign's pieces, including squads that have left the board."""
        return cls(
            dict(campaign.squads.values_list("key", "name")),
            dict(campaign.sides.values_list("key", "name")),
            {f.key: fort_name(f.name, (f.x, f.y)) for f in campaign.grid_forts.all()},
        )

    @classmethod
    def within(cls, state: State) -> "Names":
        return cls(
            {key: squad.name for key, squad in state.squads.items()},
            {key: side.name for key, side in state.sides.items()},
            {key: fort_name(fort.name, fort.at) for key, fort in state.forts.items()},
        )

    def squad(self, key: str) -> str:
        return self.squads.get(key) or key

    def several(self, keys: Iterable[str]) -> str:
        return ", ".join(map(self.squad, keys))

    def side(self, key: str) -> str:
        return self.sides.get(key) or key

    def fort(self, key: str) -> str:
        return self.forts.get(key) or _("Fortification")


def fort_name(name: str, at: tuple[int, int]) -> str:
    name = name or _("Fortification")
    return f"{name} ({cell_name(at)})"


def rank_name(rank: Rank | None) -> str:
    return _(RANK_NAMES[rank]) if rank else _("No officer")


def action_name(action: Action) -> str:
    return _(ACTIONS[action].name)


def order_text(order: Order, names: Names) -> str:
    deed = action_name(order.action) if order.action else _("No action")
    aims = [cell_name(cell) for cell in order.cells]
    if order.fort is not None:
        aims.append(names.fort(order.fort))
    parts = [" → ".join([deed, *aims]), *map(action_name, order.options)]
    if order.commander:
        parts.append(_("%(squad)s in command") % {"squad": names.squad(order.commander)})
    if order.reaction:
        parts.append(_("if attacked: %(reaction)s") % {"reaction": action_name(order.reaction)})
    return " · ".join(parts)


def losses_text(losses: Losses) -> str:
    hits = losses.soldiers or ()
    parts = [
        losses.officer and _("officer"),
        losses.standard and _("standard-bearer"),
        0 in hits and _("soldiers: %(count)s") % {"count": hits.count(0)},
        losses.virtual and _("virtual fighters: %(count)s") % {"count": losses.virtual},
    ]
    told = ", ".join(part for part in parts if isinstance(part, str))
    return told or (_("wounds only") if hits else _("no losses"))
