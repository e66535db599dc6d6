from django.utils.translation import gettext as _

from campaign.core.locking import acting
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.setup import review
from campaign.setup.models import Blueprint, Job
from campaign.turns.actions import mastering


def start(master: Membership) -> None:
    with acting(master, as_master=True) as campaign:
        findings = review.findings(campaign) if campaign.is_in_setup else []
        if faults := [finding.text for finding in findings if finding.blocks]:
            raise Refusal(_("The campaign cannot start yet. %(fault)s") % {"fault": faults[0]})
        mastering.start(master)
        # The wizard chooses nothing from now on, but the next season needs the starting point.
        Blueprint.objects.filter(campaign=campaign).update(
            recipe={}, deals_land=False, raises_armies=False, map_digest="", land_digest=""
        )
        Job.objects.filter(campaign=campaign).delete()
