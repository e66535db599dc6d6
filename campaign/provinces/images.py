"""The map as a file to take away."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from campaign.core.models import MASTERS, PUBLIC, Membership, Side
from campaign.map.drawing import standalone_svg
from campaign.map.posters import ground_of
from campaign.provinces.overlay import overlay_of
from campaign.provinces.sight import Sight


def audiences_for(seat: Membership, sides: Iterable[Side]) -> dict[str, str]:
    """Whose maps this seat may download, each with its label."""
    sees_all = seat.is_master or seat.campaign.has_ended
    allowed = {MASTERS: _("The whole map")} if sees_all else {}
    for side in sides:
        if sees_all or side.pk == seat.side_id:
            allowed[side.key] = _("As known to: %(side)s") % {"side": side.name}
    return allowed | {PUBLIC: _("Only what everyone knows")}


def image_of(sight: Sight, title: str, army_names: Mapping[str, str]) -> str:
    """The map as an SVG file. It holds no orders, since a picture tends to be passed on."""
    overlay = overlay_of(sight.world, sight.view, sight.liveries, army_names)
    ground = ground_of(sight.campaign, sight.map_facts)
    return standalone_svg(ground, overlay, title, list(sight.liveries.values()))
