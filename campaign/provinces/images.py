"""The map as a file to take away."""

from base64 import b64encode
from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.core.models import MASTERS, PUBLIC, Membership, Side
from campaign.map.drawing import Board, Geography, standalone_svg
from campaign.provinces.sight import Sight


def audiences_for(seat: Membership, sides: Iterable[Side]) -> dict[str, str]:
    """Whose maps this seat may download, each with its label."""
    sees_all = seat.is_master or seat.campaign.has_ended
    allowed = {MASTERS: _("The whole map")} if sees_all else {}
    for side in sides:
        if sees_all or side.pk == seat.side_id:
            allowed[side.key] = _("As known to: %(side)s") % {"side": side.name}
    return allowed | {PUBLIC: _("Only what everyone knows")}


def image_of(sight: Sight) -> str:
    """The map as an SVG file. It holds no orders, since a picture tends to be passed on."""
    title = f"{sight.campaign.name} · {sight.campaign.turn}"
    return standalone_svg(_ground(sight), sight.overlay(), title, list(sight.liveries.values()))


def _ground(sight: Sight) -> Board | Geography:
    if not sight.map_facts.picture_url:
        return sight.map_facts.board
    try:
        with sight.campaign.atlas.picture.open() as file:
            picture = b64encode(file.read()).decode()
    except FileNotFoundError:
        return sight.map_facts.board
    return sight.map_facts.geography(f"data:image/webp;base64,{picture}")
