"""What is wrong with a campaign that is about to start."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.core.automation import unmanned_sides
from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.map.models import Atlas
from campaign.setup import wizards
from campaign.setup.actions.sides import LEAST_SIDES
from campaign.setup.models import Job


@dataclass(frozen=True)
class Finding:
    """A fault, or a warning if it does not block the start. `url` is where to mend it."""

    text: str
    url: str
    blocks: bool = False


def findings(campaign: Campaign) -> list[Finding]:
    found = list(_of_sides(campaign))
    if wizards.has_step(campaign, wizards.MAP):
        found += _of_map(campaign)
    if not any(finding.blocks for finding in found):
        wizard = wizards.wizard_of(campaign)
        for problem in ruleset_of(campaign).problems(campaign):
            url = campaign.url(wizard.mend_at(problem))
            found.append(Finding(problem, url, wizard.problems_block))
    return sorted(found, key=lambda finding: not finding.blocks)


def unmanned(campaign: Campaign) -> list[str]:
    sides = unmanned_sides(campaign).filter(is_automated=False)
    return list(sides.values_list("name", flat=True))


def _of_sides(campaign: Campaign) -> Iterator[Finding]:
    if campaign.sides.count() < LEAST_SIDES:
        text = _("A campaign needs at least two sides.")
        yield Finding(text, campaign.url(wizards.SIDES.route), blocks=True)
    for name in unmanned(campaign):
        text = _("%(side)s: no player yet. People can still join after the start.")
        yield Finding(text % {"side": name}, campaign.url(wizards.PEOPLE.route))


def _of_map(campaign: Campaign) -> Iterator[Finding]:
    sources, editor = campaign.url(wizards.MAP.route), campaign.url("setup:editor")
    unfinished = [Job.Status.WORKING, Job.Status.ASKING]
    if Job.objects.filter(campaign=campaign, status__in=unfinished).exists():
        yield Finding(_("A new map is on its way. Finish it or cancel it."), sources, blocks=True)
    elif not Atlas.objects.filter(campaign=campaign).exists():
        return  # a campaign from a file may do without a map
    elif not campaign.provinces.exists():
        yield Finding(_("The map has no provinces."), editor, blocks=True)
    else:
        for side in campaign.sides.filter(provinces=None, armies=None):
            text = _("%(side)s: nothing on the map to start with.") % {"side": side}
            yield Finding(text, editor, blocks=True)
