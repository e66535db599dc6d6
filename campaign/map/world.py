"""A province war's rows as the rules' values."""

from collections import defaultdict

from campaign.core.models import Campaign
from campaign.map.facts import MapFacts, map_facts_of
from campaign.map.models import Realm, Regiment
from campaign.rules import provinces as rules
from campaign.rules.house_rules import from_keys


def rules_of(campaign: Campaign) -> rules.Rules:
    """`Campaign.rules` holds a scenario's `rules`."""
    return from_keys(rules.Rules, campaign.rules)


def is_in_points(campaign: Campaign) -> bool:
    """Whether its armies are numbers of points (P50). It may be of any rule system."""
    return bool(campaign.rules.get("armies") == "points")


def world_of(campaign: Campaign, map_facts: MapFacts | None = None) -> rules.World:
    map_facts = map_facts or map_facts_of(campaign)
    return rules.World(
        rules=rules_of(campaign),
        races=map_facts.races,
        units=map_facts.units,
        provinces=map_facts.provinces,
    )


def read_sides(campaign: Campaign) -> dict[str, rules.Side]:
    rows = Realm.objects.filter(side__campaign=campaign)
    values = rows.values_list("side__key", "race__key", "treasury")
    return {key: rules.Side(race or "", treasury) for key, race, treasury in values}


def read_owners(campaign: Campaign) -> dict[str, str]:
    owned = campaign.provinces.filter(owner__isnull=False).order_by("pk")
    return dict(owned.values_list("key", "owner__key"))


def read_armies(campaign: Campaign) -> dict[str, rules.Army]:
    on_map = campaign.armies.filter(on_map=True)
    regiments: dict[int, dict[str, rules.Regiment]] = defaultdict(dict)
    rows = Regiment.objects.filter(army__in=on_map)
    for army, key, unit, count, items in rows.values_list(
        "army", "key", "unit__key", "count", "items"
    ):
        regiments[army][key] = rules.Regiment(unit, count, items)
    return {
        key: rules.Army(side or rules.NEUTRAL, at, regiments.get(pk, {}), hidden, points)
        for pk, key, side, at, hidden, points in on_map.values_list(
            "pk", "key", "side__key", "province__key", "hidden", "points"
        )
        if points or pk in regiments
    }
