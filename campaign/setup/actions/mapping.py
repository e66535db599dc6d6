"""Giving a campaign a whole new map, and dealing its land again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.core.files.base import ContentFile

from campaign.core import heraldry
from campaign.core.fields import new_key
from campaign.core.files import discard_file
from campaign.core.models import Campaign
from campaign.map.actions import store_draft
from campaign.map.models import Atlas
from campaign.readers.maps.draft import MapDraft
from campaign.setup import pieces
from campaign.setup.actions import sides, starting_land
from campaign.setup.actions.editing import Edit, asking_first, changing, require_setup
from campaign.setup.models import Blueprint
from campaign.setup.wizards import map_wizard_of, wizard_of


@dataclass(frozen=True, kw_only=True)
class NewMap:
    """A map to install. `states` are the draft's sides that replace the campaign's."""

    draft: MapDraft
    states: tuple[str, ...] = ()
    picture: bytes = b""
    repairs: Sequence[str] = ()
    recipe: Mapping[str, Any] = field(default_factory=dict)


def install(campaign: Campaign, new: NewMap) -> None:
    """Replace the map and everything that stands on it. Call this under the lock."""
    require_setup(campaign)
    keys = _adopt_states(campaign, new) if new.states else {}
    provinces = {
        key: replace(province, owner=keys.get(province.owner or ""))
        for key, province in new.draft.provinces.items()
    }
    discard_picture(campaign)
    store_draft(campaign, replace(new.draft, provinces=provinces))
    chosen = {"recipe": dict(new.recipe), "deals_land": not keys, "raises_armies": True}
    chosen["map_digest"] = starting_land.map_digest(campaign) if new.recipe else ""
    Blueprint.objects.update_or_create(campaign=campaign, defaults=chosen)
    starting_land.set_scores(campaign, campaign.provinces.all())
    if not keys:
        starting_land.deal_land(campaign)
    map_wizard_of(campaign).follow_land(campaign)
    if new.picture:
        # Last, so that nothing can fail once there is a file.
        atlas = Atlas.objects.get(campaign=campaign)
        atlas.picture.save(f"{new_key()}.webp", ContentFile(new.picture))


def _adopt_states(campaign: Campaign, new: NewMap) -> dict[str, str]:
    """The sides take the states' names in order, and so keep their players and invitations."""
    rows = list(campaign.sides.all())
    for spare in rows[len(new.states) :]:
        sides.drop(spare)
    added = [sides.add_default(campaign) for _ in new.states[len(rows) :]]
    keys = {}
    for number, (state, side) in enumerate(zip(new.states, rows + added, strict=False)):
        drafted = new.draft.sides[state]
        side.name = drafted.name
        side.colour = drafted.colour or heraldry.COLOURS[number % len(heraldry.COLOURS)]
        side.save()
        keys[state] = side.key
    wizard_of(campaign).equip_sides(campaign, [side.key for side in added])
    return keys


def discard_picture(campaign: Campaign) -> None:
    for atlas in Atlas.objects.filter(campaign=campaign).exclude(picture=""):
        discard_file(atlas.picture)


def deal_again(edit: Edit, *, land: bool) -> None:
    """Let the wizard place the ruleset's pieces again, and with `land` deal the land too."""
    with (
        changing(edit) as campaign,
        asking_first(edit, campaign, pieces.of_land, pieces.of_ruleset),
    ):
        require_setup(campaign)
        blueprint = starting_land.blueprint_of(campaign)
        blueprint.deals_land |= land
        blueprint.raises_armies = True
        blueprint.save()
        map_wizard_of(campaign).clear_land(campaign)
        if land:
            starting_land.deal_land(campaign)
        map_wizard_of(campaign).follow_land(campaign)


def settle_if_empty(edit: Edit) -> None:
    """Deal the land if nobody owns any, as after placing provinces on a picture."""
    with changing(edit) as campaign:
        require_setup(campaign)
        if not campaign.provinces.filter(owner__isnull=False).exists():
            with asking_first(edit, campaign, pieces.of_land):
                starting_land.deal_land(campaign)
            map_wizard_of(campaign).follow_land(campaign)
