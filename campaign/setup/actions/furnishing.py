"""The wizard's own choices of land and troops. Call these under the lock, before the start.

What a master has placed by hand is kept; the rest follows the sides, the map and the lists.
"""

from collections import Counter
from collections.abc import Collection

from campaign.core.models import Campaign
from campaign.map import actions as map_actions
from campaign.map.facts import map_facts_of
from campaign.map.models import Atlas, Province, Race, Realm, Unit
from campaign.map.world import read_armies
from campaign.readers.maps.draft import MapDraft, ProvinceDraft
from campaign.rules import provinces as rules
from campaign.setup import armoury, starts
from campaign.setup.actions import fielding
from campaign.setup.models import Blueprint
from campaign.setup.plans import ARMIES, BOARD, has_step, plan_of

_STARTS = ("owner", "income", "fort", "capital")


def blueprint_of(campaign: Campaign) -> Blueprint:
    """One made from a file has none, and nothing in it is the wizard's to change."""
    return Blueprint.objects.filter(campaign=campaign).first() or Blueprint(campaign=campaign)


def keep_land(campaign: Campaign) -> None:
    Blueprint.objects.filter(campaign=campaign).update(deals_land=False)


def keep_armies(campaign: Campaign) -> None:
    Blueprint.objects.filter(campaign=campaign).update(raises_armies=False)


def stock_lists(campaign: Campaign) -> None:
    races = {
        key: Race.objects.create(campaign=campaign, key=key, **entry)
        for key, entry in armoury.races().items()
    }
    Unit.objects.bulk_create(
        Unit(campaign=campaign, key=key, **entry | {"race": races.get(entry["race"])})
        for key, entry in armoury.unit_lists().items()
    )


def found_realms(campaign: Campaign) -> None:
    """Give each new side the race that the fewest have, and the poorest side's treasury."""
    realms = list(Realm.objects.filter(side__campaign=campaign))
    taken = Counter(realm.race_id for realm in realms)
    treasury = min((realm.treasury for realm in realms), default=armoury.TREASURY)
    races = list(campaign.races.all())
    for side in campaign.sides.filter(realm=None):
        race = min(races, key=lambda race: taken[race.pk])
        taken[race.pk] += 1
        Realm.objects.create(side=side, race=race, treasury=treasury)


def follow_sides(campaign: Campaign, newcomers: Collection[str]) -> None:
    """After sides were added or removed."""
    if has_step(campaign, ARMIES):
        found_realms(campaign)
    if has_step(campaign, BOARD):
        fielding.field_squads(campaign, newcomers)
    if not Atlas.objects.filter(campaign=campaign).exists():
        return
    if blueprint_of(campaign).deals_land:
        deal_land(campaign)
    else:
        draft = _draft_of(campaign)
        for side in newcomers:
            draft = starts.admit(draft, side)
        _store_starts(campaign, draft)
    follow_with_armies(campaign, newcomers)


def deal_land(campaign: Campaign) -> None:
    sides = list(campaign.sides.values_list("key", flat=True))
    draft = starts.deal(_draft_of(campaign), sides)
    _store_starts(
        campaign, draft if plan_of(campaign).leaves_free_land else starts.share_out(draft)
    )


def follow_with_armies(campaign: Campaign, sides: Collection[str] = ()) -> None:
    """Raise the armies anew: all while they are the wizard's, or else only those of `sides`."""
    if not has_step(campaign, ARMIES):
        return
    everyone = blueprint_of(campaign).raises_armies
    if not (everyone or sides):
        return
    draft = _draft_of(campaign)
    realms = Realm.objects.filter(side__campaign=campaign)
    races = dict(realms.values_list("side__key", "race__key"))
    units: armoury.Entries = {
        key: {"race": race, "kind": kind, "cost": cost}
        for key, race, kind, cost in campaign.units.values_list("key", "race__key", "kind", "cost")
    }
    if everyone:
        entries = armoury.starting_armies(draft, races, units)
        entries |= armoury.neutral_garrisons(draft, units)
        campaign.armies.all().delete()
    else:
        entries = armoury.starting_armies(draft, {side: races[side] for side in sides}, units)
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


def _draft_of(campaign: Campaign) -> MapDraft:
    """The map as it stands, without its shapes."""
    map_actions.revise(campaign)
    map_facts = map_facts_of(campaign)
    rows = campaign.provinces.order_by("pk")
    provinces = {
        key: ProvinceDraft(
            name=map_facts.province_names[key],
            centre=(x, y),
            borders=map_facts.provinces[key].borders,
            terrain=map_facts.terrains[key],
            income=map_facts.provinces[key].income,
            fort=map_facts.provinces[key].fort,
            owner=owner,
            capital=capital,
        )
        for key, x, y, owner, capital in rows.values_list("key", "x", "y", "owner__key", "capital")
    }
    return MapDraft(width=map_facts.width, height=map_facts.height, provinces=provinces)


def _store_starts(campaign: Campaign, draft: MapDraft) -> None:
    sides = dict(campaign.sides.values_list("key", "pk"))
    changed = []
    for pk, key, *old in campaign.provinces.values_list("pk", "key", *_STARTS):
        new = draft.provinces[key]
        owner = sides.get(new.owner or "")
        if old != [owner, new.income, new.fort, new.capital]:
            changed.append(
                Province(
                    pk=pk, owner_id=owner, income=new.income, fort=new.fort, capital=new.capital
                )
            )
    Province.objects.bulk_update(changed, _STARTS)
