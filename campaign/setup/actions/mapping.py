"""Giving a campaign a whole new map, and dealing its land and armies again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.core.files.base import ContentFile

from campaign.core import heraldry
from campaign.core.fields import new_key
from campaign.core.files import discard_file
from campaign.core.models import Campaign
from campaign.map.actions import store_map
from campaign.map.models import Atlas
from campaign.readers.maps.draft import MapDraft
from campaign.rules import codec
from campaign.rules.provinces.scenario import MapEntry, ProvinceEntry
from campaign.setup.actions import furnishing, sides
from campaign.setup.actions.editing import Edit, changing, require_setup
from campaign.setup.models import Blueprint
from campaign.setup.plans import ARMIES, has_step


@dataclass(frozen=True, kw_only=True)
class NewMap:
    """`states` are those of the draft's sides that take the place of the campaign's."""

    draft: MapDraft
    states: tuple[str, ...] = ()
    picture: bytes = b""
    recipe: Mapping[str, Any] = field(default_factory=dict)


def install(campaign: Campaign, new: NewMap) -> None:
    """Call it under the lock. All armies go with the old map, and new ones are raised."""
    require_setup(campaign)
    keys = _adopt_states(campaign, new) if new.states else {}
    entries = {
        key: ProvinceEntry.model_validate(
            codec.dump(replace(province, owner=keys.get(province.owner or "")))
        )
        for key, province in new.draft.provinces.items()
    }
    discard_picture(campaign)
    campaign.armies.all().delete()
    store_map(campaign, entries, MapEntry(width=new.draft.width, height=new.draft.height))
    chosen = {"recipe": dict(new.recipe), "deals_land": not keys, "raises_armies": True}
    Blueprint.objects.update_or_create(campaign=campaign, defaults=chosen)
    if not keys:
        furnishing.deal_land(campaign)
    furnishing.follow_with_armies(campaign)
    if new.picture:
        # Last, so that nothing can fail once there is a file.
        atlas = Atlas.objects.get(campaign=campaign)
        atlas.picture.save(f"{new_key()}.webp", ContentFile(new.picture))


def _adopt_states(campaign: Campaign, new: NewMap) -> dict[str, str]:
    """The sides take the states' names in order, and so keep their players and invitations."""
    rows = list(campaign.sides.all())
    for spare in rows[len(new.states) :]:
        sides.drop(spare)
    rows += [sides.add_default(campaign) for _ in new.states[len(rows) :]]
    keys = {}
    for number, (state, side) in enumerate(zip(new.states, rows, strict=False)):
        drafted = new.draft.sides[state]
        side.name = drafted.name
        side.colour = drafted.colour or heraldry.COLOURS[number % len(heraldry.COLOURS)]
        side.save()
        keys[state] = side.key
    if has_step(campaign, ARMIES):
        furnishing.found_realms(campaign)
    return keys


def discard_picture(campaign: Campaign) -> None:
    for atlas in Atlas.objects.filter(campaign=campaign).exclude(picture=""):
        discard_file(atlas.picture)


def deal_again(edit: Edit, *, land: bool) -> None:
    """Hand the armies, and perhaps the land, back to the wizard."""
    with changing(edit) as campaign:
        require_setup(campaign)
        blueprint = furnishing.blueprint_of(campaign)
        blueprint.deals_land |= land
        blueprint.raises_armies = True
        blueprint.save()
        if land:
            furnishing.deal_land(campaign)
        furnishing.follow_with_armies(campaign)


def settle_if_empty(edit: Edit) -> None:
    """Provinces placed on a picture have no owners, unless the master has painted some."""
    with changing(edit) as campaign:
        require_setup(campaign)
        if not campaign.provinces.filter(owner__isnull=False).exists():
            furnishing.deal_land(campaign)
            furnishing.follow_with_armies(campaign)
