"""The land that the wizard deals to the sides. Call these under the lock, before the start.

Land that a master has edited by hand is kept; otherwise it follows the sides and the map.
"""

from collections.abc import Collection, Iterable
from hashlib import sha256

from django.db.models import QuerySet

from campaign.core.models import Campaign
from campaign.map import actions as map_actions
from campaign.map.facts import map_facts_of
from campaign.map.models import Atlas, Province
from campaign.readers.maps.draft import MapDraft, ProvinceDraft
from campaign.setup import starting_points, starts
from campaign.setup.models import Blueprint
from campaign.setup.wizards import MapWizard, map_wizard_of, wizard_of

_STARTS = ("owner", "income", "fort", "capital")


def blueprint_of(campaign: Campaign) -> Blueprint:
    """A campaign made from a file gets a blank blueprint, so the wizard changes nothing in it."""
    return Blueprint.objects.filter(campaign=campaign).first() or Blueprint(campaign=campaign)


def starting_point_of(campaign: Campaign) -> starting_points.StartingPoint | None:
    return starting_points.by_key().get(blueprint_of(campaign).starting_point)


def keep_land(campaign: Campaign) -> None:
    Blueprint.objects.filter(campaign=campaign).update(deals_land=False)


def is_dealt(campaign: Campaign) -> bool:
    """Whether the land is as the wizard dealt it. An older blueprint has no digest to tell by."""
    blueprint = blueprint_of(campaign)
    return blueprint.deals_land and blueprint.land_digest in ("", land_digest(campaign))


def land_digest(campaign: Campaign) -> str:
    return _digest(campaign.provinces.values_list("key", "owner__key", *_STARTS[1:]))


def map_digest(campaign: Campaign) -> str:
    fields = ("key", "name", "terrain", "invasion", "x", "y", "borders__key")
    return _digest(campaign.provinces.values_list(*fields))


def _digest(rows: Iterable[object]) -> str:
    return sha256("".join(sorted(map(repr, rows))).encode()).hexdigest()


def follow_sides(campaign: Campaign, newcomers: Collection[str], *, was_dealt: bool) -> None:
    """Bring the land and the ruleset's pieces up to date after sides were added or removed."""
    wizard = wizard_of(campaign)
    wizard.equip_sides(campaign, newcomers)
    if not (isinstance(wizard, MapWizard) and Atlas.objects.filter(campaign=campaign).exists()):
        return
    occupied = wizard.occupied(campaign)
    if was_dealt and not occupied:
        deal_land(campaign)
    else:
        draft = draft_of(campaign)
        for side in newcomers:
            draft = starts.admit(draft, side, occupied)
        _store_starts(campaign, draft)
    wizard.follow_land(campaign, newcomers)


def deal_land(campaign: Campaign) -> None:
    sides = list(campaign.sides.values_list("key", flat=True))
    _store_starts(campaign, map_wizard_of(campaign).deal_land(draft_of(campaign), sides))
    Blueprint.objects.filter(campaign=campaign).update(land_digest=land_digest(campaign))


def draft_of(campaign: Campaign) -> MapDraft:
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
    set_scores(campaign, campaign.provinces.filter(pk__in=[each.pk for each in changed]))


def set_scores(campaign: Campaign, provinces: QuerySet[Province]) -> None:
    """Give provinces the scores that the campaign's starting point has for their kind."""
    start = starting_point_of(campaign)
    if start is None or start.scores is None:
        return
    provinces.update(score=1)
    for terrain, score in start.scores.terrains.items():
        provinces.filter(terrain=terrain, owner=None).update(score=score)
    provinces.filter(capital=True).update(score=start.scores.capital)
    map_actions.revise(campaign)
