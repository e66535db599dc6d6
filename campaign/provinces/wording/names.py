"""Keys as names. Each kind of name costs one query, and only once a line needs it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from django.utils.translation import gettext

from campaign.battles.models import Party
from campaign.core.models import MASTERS, Campaign, Side, Turn
from campaign.core.sides import sides_of
from campaign.map.facts import MapFacts, army_names, map_facts_of
from campaign.map.models import Army
from campaign.map.models.troops import name_armies
from campaign.map.world import is_in_points
from campaign.provinces.heroes import hero_names, with_name
from campaign.rules.events import NEUTRAL, Event
from campaign.rules.provinces import POINTS, Purchase, Recruit, Transfer
from campaign.rules.provinces.events import Figures, Reason

# A master may delete what an old report speaks of.
UNKNOWN = "?"


class Lookups:
    """The rows that every audience and language share. `Names` gives each only what it may know."""

    def __init__(self, campaign: Campaign, turn: Turn | None) -> None:
        self.campaign = campaign
        self.turn = turn

    @cached_property
    def map_facts(self) -> MapFacts:
        return map_facts_of(self.campaign)

    @cached_property
    def heroes(self) -> dict[str, str]:
        return hero_names(self.campaign, self.turn)

    @cached_property
    def briefings(self) -> dict[tuple[str, str], Any]:
        if self.turn is None:
            return {}
        rows = Party.objects.filter(battle__turn=self.turn)
        found = rows.values_list("battle__subject", "key", "briefing")
        return {(province, party): briefing for province, party, briefing in found}

    @cached_property
    def sides(self) -> dict[str, Side]:
        return sides_of(self.campaign)


class Names:
    def __init__(self, lookups: Lookups, audience: str, events: Sequence[Event]) -> None:
        self.lookups = lookups
        self.campaign = lookups.campaign
        self.in_points = is_in_points(self.campaign)
        self.audience = audience
        self.events = events

    def province(self, key: str) -> str:
        return self.lookups.map_facts.province_names.get(key, UNKNOWN)

    def unit(self, key: str) -> str:
        return self.lookups.map_facts.unit_names.get(key, UNKNOWN)

    def party(self, key: str) -> str:
        return gettext("Neutrals") if key == NEUTRAL else str(self.lookups.sides.get(key, UNKNOWN))

    def parties(self, keys: Iterable[str]) -> str:
        return ", ".join(map(self.party, keys))

    def army(self, key: str) -> str:
        return self._armies.get(key, UNKNOWN)

    def troops(self, unit: str, count: int) -> str:
        return str(count) if unit == POINTS else f"{self.unit(unit)} × {count}"

    def regiment(self, figures: Figures) -> str:
        """Its unit type, with a hero's name if the army is one that the reader may name."""
        name = self.lookups.heroes.get(figures.regiment) if figures.army in self._armies else None
        return with_name(self.unit(figures.unit), name)

    def heroes_at(self, province: str, party: str, fighters: Collection[str]) -> list[str]:
        """A party's named heroes in a battle, for those who met them there and for the masters."""
        if self.audience not in (*fighters, MASTERS) or not self.lookups.heroes:
            return []
        regiments = self.lookups.briefings.get((province, party), {}).get("regiments", {})
        return sorted(
            with_name(self.unit(troop["unit"]), self.lookups.heroes[key])
            for key, troop in regiments.items()
            if key in self.lookups.heroes
        )

    def roll_call(self, figures: Iterable[Figures]) -> list[str]:
        """A line for each army."""
        armies: dict[str, Counter[str]] = {}
        for each in figures:
            armies.setdefault(each.army, Counter())[self.regiment(each)] += each.count
        return [
            f"{self.army(army)}: {', '.join(f'{name} × {n}' for name, n in units.items())}"
            for army, units in armies.items()
        ]

    def reason(self, reason: Reason) -> str:
        namers = {
            "province": self.province,
            "side": self.party,
            "army": self.army,
            "unit": self.unit,
        }
        params = {
            name: namers[name](str(value)) if name in namers else value
            for name, value in reason.params.items()
        }
        return Reason(reason.template, params).error().render(gettext)

    @cached_property
    def _armies(self) -> dict[str, str]:
        """The names of the reader's own armies only, since a refused order may hold any key."""
        keys = {key for event in self.events for key in _armies_in(vars(event))}
        if self.audience == MASTERS:
            return army_names(self.campaign, keys)
        own = Army.objects.filter(campaign=self.campaign, side__key=self.audience, key__in=keys)
        return name_armies(own.order_by().values_list("key", "name", "number"))


def _armies_in(fields: Mapping[str, Any]) -> Iterator[str]:
    for name, value in fields.items():
        if name.endswith("army"):
            yield str(value)
        elif isinstance(value, Figures | Recruit | Purchase):
            yield value.army
        elif isinstance(value, Transfer):
            yield from (value.from_army, value.army)
        elif isinstance(value, Reason):
            yield from _armies_in(value.params)
