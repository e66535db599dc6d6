"""The lists and armies that the wizard chooses. Call these under the lock, before the start.

A ready-made army follows the land and the lists. Its key is a digest of its contents, so any edit,
here or in admin, makes it the master's own, and those are kept.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from campaign.core.copying import copy_rows
from campaign.core.models import Campaign
from campaign.map import actions as map_actions
from campaign.map.models import Province, Race, Realm, Regiment, Unit
from campaign.map.world import read_armies, rules_of
from campaign.provinces.storage import read_state
from campaign.provinces.wizard import ready_lists
from campaign.readers.maps.draft import MapDraft
from campaign.readers.text import fold
from campaign.rules import provinces as rules
from campaign.rules.provinces.arriving import settle
from campaign.rules.provinces.state import new_key
from campaign.setup.actions.starting_land import blueprint_of, draft_of
from campaign.setup.models import Blueprint


def keep_armies(campaign: Campaign) -> None:
    Blueprint.objects.filter(campaign=campaign).update(raises_armies=False)


def add_ready_lists(campaign: Campaign) -> None:
    races = {
        key: Race.objects.create(campaign=campaign, key=key, **entry)
        for key, entry in ready_lists.races().items()
    }
    Unit.objects.bulk_create(
        Unit(campaign=campaign, key=key, **entry | {"race": races.get(entry["race"])})
        for key, entry in ready_lists.unit_lists().items()
    )


def copy_lists(old: Campaign, new: Campaign) -> None:
    """Each side keeps its race, and starts with the usual treasury."""
    races = copy_rows(old.races.all(), campaign=new)
    copy_rows(old.units.all(), campaign=new, race=lambda unit: races.get(unit.race_id))
    sides = {side.key: side for side in new.sides.all()}
    copy_rows(
        Realm.objects.filter(side__campaign=old).select_related("side"),
        side=lambda realm: sides[realm.side.key],
        race=lambda realm: races.get(realm.race_id),
        treasury=ready_lists.TREASURY,
    )


def add_realms(campaign: Campaign) -> None:
    """Give each new side the race that the fewest have, and the poorest side's treasury."""
    realms = list(Realm.objects.filter(side__campaign=campaign))
    taken = Counter(realm.race_id for realm in realms)
    treasury = min((realm.treasury for realm in realms), default=ready_lists.TREASURY)
    races = list(campaign.races.all())
    for side in campaign.sides.filter(realm=None):
        race = min(races, key=lambda race: taken[race.pk], default=None)
        taken[race.pk if race else None] += 1
        Realm.objects.create(side=side, race=race, treasury=treasury)


def ready_made_armies(campaign: Campaign) -> set[str]:
    """The keys of the armies that are still as the wizard raised them."""
    names = dict(campaign.armies.values_list("key", "name"))
    return {key for key, army in read_armies(campaign).items() if key == _key(army, names[key])}


def _key(army: rules.Army, name: str) -> str:
    troops = sorted((r.unit, r.count, r.items) for r in army.regiments.values())
    return new_key(army.side, army.at, army.hidden, name, army.points or troops)


def _all_are_ready_made(campaign: Campaign) -> bool:
    """Whether the master has neither added, changed nor removed an army."""
    if not blueprint_of(campaign).raises_armies:
        return False
    return campaign.armies.filter(on_map=True).count() == len(ready_made_armies(campaign))


def occupied(campaign: Campaign) -> set[str]:
    """The provinces with armies that will stay where they are."""
    if _all_are_ready_made(campaign):
        return set()
    yielding = campaign.armies.filter(side=None, key__in=ready_made_armies(campaign))
    staying = campaign.armies.filter(on_map=True).exclude(pk__in=yielding)
    return set(staying.values_list("province__key", flat=True))


def raise_armies(campaign: Campaign, sides: Collection[str] = ()) -> None:
    """Raise the ready-made armies anew: all until the master edits any, then those of `sides`.

    A side that has an army of the master's own keeps all that it has.
    """
    everyone = _all_are_ready_made(campaign)
    if not (everyone or sides):
        return
    draft = draft_of(campaign)
    if everyone:
        entries = _armies_for(campaign, draft, campaign.sides.values_list("key", flat=True))
        entries |= _garrisons(campaign, draft)
        campaign.armies.all().delete()
    else:
        ready_made = campaign.armies.filter(key__in=ready_made_armies(campaign))
        own = campaign.armies.filter(on_map=True).exclude(pk__in=ready_made)
        sides = set(sides) - set(own.values_list("side__key", flat=True))
        entries = _armies_for(campaign, draft, sides)
        ready_made.filter(side__key__in=sides).delete()
        ready_made.filter(side=None, province__owner__isnull=False).delete()
    raised, names = {}, {}
    for entry in entries.values():
        army = _army_of(entry)
        key = _key(army, entry["name"])
        raised[key], names[key] = army, entry["name"]
    map_actions.store_armies(campaign, read_armies(campaign) | raised, names)


def resize_armies(campaign: Campaign) -> None:
    """Give the ready-made armies of a war in points its starting size, where they stand."""
    size, armies = rules_of(campaign).starting_points, read_armies(campaign)
    for row in campaign.armies.filter(key__in=ready_made_armies(campaign)):
        row.points = size if row.side_id else ready_lists.garrison_points(size)
        row.key = _key(replace(armies[row.key], points=row.points), row.name)
        row.save(update_fields=["points", "key"])


def bring_in(campaign: Campaign, side: str, land: Sequence[str], race: str) -> None:
    """A latecomer's treasury and armies. Unlike the rest of this module, it is for mid-war."""
    add_realms(campaign)
    realm = Realm.objects.get(side__campaign=campaign, side__key=side)
    realm.race = campaign.races.filter(key=race).first() or realm.race
    realm.save(update_fields=["race"])
    entries = _armies_for(campaign, draft_of(campaign), [side])
    armies = {key: _army_of(entry) for key, entry in entries.items()}
    state = settle(read_state(campaign), side, land, armies)
    names = {key: entry["name"] for key, entry in entries.items()}
    map_actions.store_armies(campaign, state.armies, names)


def _armies_for(campaign: Campaign, draft: MapDraft, sides: Iterable[str]) -> ready_lists.Entries:
    house = rules_of(campaign)
    if house.in_points:
        return ready_lists.armies_in_points(draft, sides, house.starting_points)
    races = dict(
        Realm.objects.filter(side__campaign=campaign).values_list("side__key", "race__key")
    )
    chosen = {side: races[side] for side in sides if side in races}
    return ready_lists.starting_armies(draft, chosen, _units(campaign))


def _garrisons(campaign: Campaign, draft: MapDraft) -> ready_lists.Entries:
    house = rules_of(campaign)
    if house.in_points:
        return ready_lists.garrisons_in_points(draft, house.starting_points)
    return ready_lists.neutral_garrisons(draft, _units(campaign))


def _units(campaign: Campaign) -> ready_lists.Entries:
    return {
        key: {"race": race, "kind": kind, "cost": cost}
        for key, race, kind, cost in campaign.units.values_list("key", "race__key", "kind", "cost")
    }


def _army_of(entry: Mapping[str, Any]) -> rules.Army:
    regiments = {
        key: rules.Regiment(**values) for key, values in entry.get("regiments", {}).items()
    }
    return rules.Army(entry["side"], entry["at"], regiments, points=entry.get("points", 0))


def convert(realm: Realm) -> None:
    """After a change of race, move the side's regiments to its units of the same names."""
    campaign = realm.side.campaign
    namesakes = {fold(unit.name): unit for unit in campaign.units.filter(race=realm.race_id)}
    regiments = Regiment.objects.filter(army__side=realm.side, unit__race__isnull=False)
    for regiment in regiments.exclude(army__key__in=ready_made_armies(campaign)):
        if unit := namesakes.get(fold(regiment.unit.name)):
            regiment.unit = unit
            regiment.save(update_fields=["unit"])


def follow_owner(campaign: Campaign, province: Province) -> None:
    """Raise the wizard's armies anew if a province's new owner leaves any of them misplaced."""
    owner = campaign.provinces.values_list("owner", flat=True).get(pk=province.pk)
    armies = campaign.armies.filter(on_map=True)
    is_unarmed = owner is not None and not armies.filter(side=owner).exists()
    there = armies.filter(province=province)
    if is_unarmed or there.filter(side__isnull=False).exists():
        raise_armies(campaign)
    elif owner and there.exists():
        there.filter(key__in=ready_made_armies(campaign)).delete()
