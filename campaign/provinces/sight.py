"""One view of a war, with the public names and looks that it takes to show it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.core.knowledge import shared_view
from campaign.core.models import Campaign, Side
from campaign.core.sides import sides_of
from campaign.map.drawing import Livery, Overlay, draw_map, draw_swatch
from campaign.map.facts import MapFacts, army_names, map_facts_of, map_facts_or_404
from campaign.map.liveries import livery_of
from campaign.map.world import world_of
from campaign.provinces.heroes import hero_names, with_name
from campaign.provinces.overlay import overlay_of
from campaign.rules import provinces as rules


@dataclass(frozen=True)
class Troops:
    """A regiment, or so many figures of one type, in words."""

    key: str
    name: str
    count: int
    cost: int
    items: int

    @property
    def value(self) -> int:
        return self.cost * self.count + self.items


@dataclass(frozen=True)
class Holding:
    """A line of the legend. `treasury` is None where the reader may not know it."""

    livery: Livery
    is_out: bool
    provinces: int
    treasury: int | None
    score: int | None

    @property
    def swatch(self) -> str:
        return draw_swatch(self.livery)


class Sight:
    def __init__(
        self, campaign: Campaign, view: rules.View, map_facts: MapFacts | None = None
    ) -> None:
        self.campaign = campaign
        self.view = view
        self.map_facts = map_facts or map_facts_of(campaign)
        self.world = world_of(campaign, self.map_facts)

    @cached_property
    def sides(self) -> dict[str, Side]:
        return sides_of(self.campaign)

    @cached_property
    def liveries(self) -> dict[str, Livery]:
        return {key: livery_of(side) for key, side in self.sides.items()}

    @cached_property
    def names(self) -> dict[str, str]:
        """The names of the view's armies, the oldest army first."""
        return army_names(self.campaign, self.view.armies)

    @cached_property
    def heroes(self) -> dict[str, str]:
        """Heroes' names by regiment. Look up only the view's own regiments."""
        return hero_names(self.campaign)

    def overlay(self) -> Overlay:
        return overlay_of(self.world, self.view, self.liveries, self.names)

    def overlay_with(
        self, armies: dict[str, rules.Army], names: dict[str, str], liveries: dict[str, Livery]
    ) -> Overlay:
        """The overlay with these armies in place of the side's own."""
        others = {k: army for k, army in self.view.armies.items() if army.side != self.view.side}
        view = replace(self.view, armies=others | armies)
        return overlay_of(self.world, view, liveries, names)

    def map_context(self, overlay: Overlay) -> dict[str, Any]:
        """What `map/_map.html` and `provinces/_legend.html` show."""
        return {
            "drawing": self._drawing(overlay),
            "legend": self._legend(),
            "has_allies": bool(overlay.allies),
            "has_lent_sight": bool(overlay.lent_sight),
        }

    def _drawing(self, overlay: Overlay) -> SafeString:
        board_url = f"{self.campaign.url('map:board')}?v={self.map_facts.board_digest}"
        # Otherwise the board is asked for only once the map's scripts have come and run.
        preload = format_html('<link rel="preload" as="fetch" href="{}" crossorigin>', board_url)
        return preload + draw_map(self.map_facts.board, overlay, board_url)

    def _legend(self) -> tuple[Holding, ...]:
        held = Counter(self.view.owners.values())
        treasuries = {key: side.treasury for key, side in self.view.sides.items()}
        return tuple(
            Holding(
                self.liveries[key], side.is_out, held[key], treasuries.get(key), self.score_of(key)
            )
            for key, side in self.sides.items()
        )

    def relations(self) -> list[tuple[Side, rules.Pact]]:
        """The sides that the view's own has a pact with."""
        pacts = ((side, self.view.pact(self.view.side, key)) for key, side in self.sides.items())
        return [(side, pact) for side, pact in pacts if pact]

    @cached_property
    def keeps_score(self) -> bool:
        """Whether score is anything but the count of provinces, and so worth showing."""
        house, held = self.world.rules, Counter(self.view.owners.values())
        return (
            bool(house.score_for or house.score_to_win)
            or any(province.score != 1 for province in self.world.provinces.values())
            or any(score != held[side] for side, score in self.view.scores.items())
        )

    def score_of(self, side: str) -> int | None:
        return self.view.scores.get(side) if self.keeps_score else None

    def place(self, province: str | None) -> str:
        """A province's name, or "?" if a sheet still names one that a master has removed."""
        return self.map_facts.province_names.get(province or "", "?")

    def unit(self, key: str) -> str:
        return self.map_facts.unit_names.get(key, "?")

    def is_hero(self, unit: str) -> bool:
        found = self.world.units.get(unit)
        return found is not None and found.kind == rules.UnitKind.HERO

    def regiment(self, key: str, unit: str) -> str:
        return with_name(self.unit(unit), self.heroes.get(key) if self.is_hero(unit) else None)

    def troops(self, regiments: Iterable[tuple[str, rules.Regiment]]) -> tuple[Troops, ...]:
        return tuple(
            Troops(key, self.regiment(key, r.unit), r.count, self.world.units[r.unit].cost, r.items)
            for key, r in regiments
        )


def sight_of(campaign: Campaign, audience: str) -> Sight:
    """The present position. Only a province war that has begun has one."""
    map_facts = map_facts_or_404(campaign)
    if campaign.turn is None:
        raise Http404
    return Sight(campaign, shared_view(rules.View, campaign.turn, audience), map_facts)
