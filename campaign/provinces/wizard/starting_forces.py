"""The lists and armies that the wizard chooses. Call these under the lock, before the start.

Armies that a master has edited by hand are kept; otherwise they follow the land and the lists.
"""

from collections import Counter
from collections.abc import Collection

from campaign.core.models import Campaign
from campaign.map import actions as map_actions
from campaign.map.models import Province, Race, Realm, Unit
from campaign.map.world import read_armies
from campaign.provinces.wizard import ready_lists
from campaign.rules import provinces as rules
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


def add_realms(campaign: Campaign) -> None:
    """Give each new side the race that the fewest have, and the poorest side's treasury."""
    realms = list(Realm.objects.filter(side__campaign=campaign))
    taken = Counter(realm.race_id for realm in realms)
    treasury = min((realm.treasury for realm in realms), default=ready_lists.TREASURY)
    races = list(campaign.races.all())
    for side in campaign.sides.filter(realm=None):
        race = min(races, key=lambda race: taken[race.pk])
        taken[race.pk] += 1
        Realm.objects.create(side=side, race=race, treasury=treasury)


def raise_armies(campaign: Campaign, sides: Collection[str] = ()) -> None:
    """Raise the armies anew: all while they are the wizard's, or else only those of `sides`."""
    everyone = blueprint_of(campaign).raises_armies
    if not (everyone or sides):
        return
    draft = draft_of(campaign)
    realms = Realm.objects.filter(side__campaign=campaign)
    races = dict(realms.values_list("side__key", "race__key"))
    units: ready_lists.Entries = {
        key: {"race": race, "kind": kind, "cost": cost}
        for key, race, kind, cost in campaign.units.values_list("key", "race__key", "kind", "cost")
    }
    if everyone:
        entries = ready_lists.starting_armies(draft, races, units)
        entries |= ready_lists.neutral_garrisons(draft, units)
        campaign.armies.all().delete()
    else:
        entries = ready_lists.starting_armies(draft, {side: races[side] for side in sides}, units)
        campaign.armies.filter(side__key__in=sides).delete()
        theirs = [key for key, province in draft.provinces.items() if province.owner in sides]
        campaign.armies.filter(side=None, province__key__in=theirs).delete()
    raised = {
        key: rules.Army(
            entry["side"],
            entry["at"],
            {name: rules.Regiment(**regiment) for name, regiment in entry["regiments"].items()},
        )
        for key, entry in entries.items()
    }
    names = {key: entry["name"] for key, entry in entries.items()}
    map_actions.store_armies(campaign, read_armies(campaign) | raised, names)


def follow_owner(campaign: Campaign, province: Province) -> None:
    """Raise the wizard's armies anew if a province's new owner leaves any of them misplaced."""
    owner = campaign.provinces.values_list("owner", flat=True).get(pk=province.pk)
    armies = campaign.armies.filter(on_map=True)
    is_unarmed = owner is not None and not armies.filter(side=owner).exists()
    if is_unarmed or armies.filter(province=province, side__isnull=False).exists():
        raise_armies(campaign)
    elif owner and blueprint_of(campaign).raises_armies:
        armies.filter(province=province).delete()
