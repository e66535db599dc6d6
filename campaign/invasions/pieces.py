"""Invasions, as pieces that a change of the set-up may destroy. A scenario can bring some."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.setup.losses import Piece


def of_invasions(campaign: Campaign) -> Iterator[Piece]:
    for invasion in campaign.invasions.all():
        yield Piece(_("Invasions"), str(invasion), ("invasion", invasion.pk))
