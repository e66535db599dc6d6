"""Setting up a war in points: no races and no unit lists, only treasuries and armies' sizes."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop

from campaign.map.models import Realm
from campaign.map.world import rules_of
from campaign.provinces.wizard import fingerprints, starting_forces
from campaign.setup.actions.editing import Edit, changing


def save_forces(edit: Edit, realms: Sequence[Realm], starting_points: int | None) -> None:
    """Save the treasuries, and before the start give the ready-made armies this size."""
    with changing(edit, fingerprints.forces) as campaign:
        Realm.objects.bulk_update(realms, ["treasury"])
        is_resized = starting_points not in (None, rules_of(campaign).starting_points)
        if is_resized and campaign.is_in_setup:
            campaign.rules = {**campaign.rules, "starting_points": starting_points}
            campaign.save(update_fields=["rules"])
            starting_forces.resize_armies(campaign)
        edit.log(campaign, gettext_noop("Changed the sides: %(changes)s"))
