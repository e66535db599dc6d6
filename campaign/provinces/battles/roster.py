"""A party's regiments, under the names that its players know them by."""

from collections import Counter
from dataclasses import dataclass

from campaign.battles.models import Party
from campaign.map.facts import army_names, map_facts_of
from campaign.provinces.battles.records import briefing_of
from campaign.provinces.heroes import hero_names, with_name
from campaign.rules import provinces as rules


@dataclass(frozen=True)
class Listed:
    """`army` is empty where the whole force is one army."""

    key: str
    name: str
    army: str
    troop: rules.Troop


def roster_of(party: Party) -> list[Listed]:
    campaign, troops = party.battle.campaign, briefing_of(party).regiments
    units = map_facts_of(campaign).unit_names
    keys = {troop.army for troop in troops.values()}
    armies = army_names(campaign, keys) if len(keys) > 1 and not party.is_veiled else {}
    has_heroes = any(troop.kind == rules.UnitKind.HERO for troop in troops.values())
    heroes = hero_names(campaign, party.battle.turn) if has_heroes and not party.is_veiled else {}
    alike = Counter(troop.unit for key, troop in troops.items() if key not in heroes)
    met: Counter[str] = Counter()
    roster = []
    # PostgreSQL does not keep the order of a JSON object's keys.
    for key, troop in sorted(
        troops.items(), key=lambda item: (item[1].army, item[1].unit, item[0])
    ):
        name = with_name(units.get(troop.unit, troop.unit), heroes.get(key))
        if key not in heroes and alike[troop.unit] > 1:
            met[troop.unit] += 1
            name = f"{name} ({met[troop.unit]})"
        roster.append(Listed(key, name, armies.get(troop.army, ""), troop))
    return roster
