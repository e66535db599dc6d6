"""Creating a campaign, and deleting one that has not started."""

import secrets
from collections.abc import Callable, Mapping
from io import BytesIO
from typing import Any

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signup import may_start_campaigns
from campaign.core.founding import found_campaign
from campaign.core.locking import acting
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.core.rulesets import ruleset_of
from campaign.history import archive
from campaign.readers.maps.generator import generate_map
from campaign.rules.house_rules import from_keys
from campaign.setup import starting_points
from campaign.setup.actions import mapping, sides
from campaign.setup.actions.editing import require_setup
from campaign.setup.models import Blueprint
from campaign.setup.starting_points import StartingPoint
from campaign.setup.wizards import MAP, WIZARDS, wizard_of

USUAL_SIZE = 36
MOST_UNSTARTED_CAMPAIGNS = 20  # of one master


def new_recipe() -> dict[str, Any]:
    seed = str(1000 + secrets.randbelow(9000))
    return {"seed": seed, "size": USUAL_SIZE, "language": translation.get_language()[:2]}


def create(user: User, name: str, start: str) -> Campaign:
    """Make a campaign from a starting point. Every step already has its default."""
    point = starting_points.by_key()[start]
    land = generated_for(point, new_recipe())  # slow, so before the transaction
    with transaction.atomic():
        campaign = found(user, name, point.ruleset)
        furnish(campaign, point, land)
    return campaign


def generated_for(point: StartingPoint, recipe: Mapping[str, Any]) -> mapping.NewMap | None:
    if MAP not in WIZARDS[point.ruleset].steps:
        return None
    recipe = {**recipe, **point.map}
    return mapping.NewMap(draft=generate_map(**recipe), recipe=recipe)


def furnish(campaign: Campaign, point: StartingPoint, land: mapping.NewMap | None) -> None:
    """Give an empty campaign a starting point's settings and this map, and any sides it lacks."""
    for setting, value in point.settings.items():
        setattr(campaign, setting, value)
    campaign.save(update_fields=list(point.settings))
    set_rules(campaign, point.rules_on(timezone.localdate()))
    wizard = wizard_of(campaign)
    for _side in range(campaign.sides.count(), point.sides or wizard.default_sides):
        sides.add_default(campaign)
    wizard.prepare(campaign)
    wizard.equip_sides(campaign, list(campaign.sides.values_list("key", flat=True)))
    if land:
        Blueprint.objects.create(campaign=campaign, starting_point=point.key)
        mapping.install(campaign, land)


def set_rules(campaign: Campaign, keys: Mapping[str, Any]) -> None:
    """Change some house rules of a campaign that is being made."""
    if keys:
        form = ruleset_of(campaign).rules_form(campaign)
        form.chosen = from_keys(type(form.current), {**form.initial, **keys})
        campaign.rules = form.rules()
        campaign.save(update_fields=["rules"])


def _check_may_found(user: User) -> None:
    if not may_start_campaigns(user):
        raise Refusal(_("On this site only chosen users may start campaigns."))
    drafts = user.seats.masters().filter(campaign__status=Campaign.Status.SETUP)
    if drafts.count() >= MOST_UNSTARTED_CAMPAIGNS:
        raise Refusal(
            _("The limit of campaigns being set up at once is %(most)s. Start or delete one first.")
            % {"most": MOST_UNSTARTED_CAMPAIGNS}
        )


def found(user: User, name: str, ruleset: str) -> Campaign:
    """Make an empty campaign with its master."""
    _check_may_found(user)
    return found_campaign(user, name, ruleset).campaign


def read_campaign_file(user: User, data: bytes) -> Callable[[], Campaign]:
    """Parse an upload. What this returns makes the campaign, and is called in a transaction."""
    _check_may_found(user)
    store = archive.inspect(BytesIO(data))
    return lambda: store(user).campaign


def delete(master: Membership) -> None:
    with acting(master, as_master=True) as campaign:
        require_setup(campaign)
        mapping.discard_picture(campaign)
        campaign.delete()
