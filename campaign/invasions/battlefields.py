"""The campaign's list of maps: what it starts with, and which of them suit a stage (I12)."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.invasions.models import Battlefield, Invasion
from campaign.invasions.position import Ground
from campaign.rules.invasion import MapBy
from campaign.rules.invasion.stages import BORDER
from campaign.rules.terrain import Terrain

# Name, terrain, fortress and crossings. The first is the standard map.
DEFAULTS = (
    (gettext_lazy("Open field"), Terrain.PLAINS, False, False),
    (gettext_lazy("Crossroads"), Terrain.PLAINS, False, False),
    (gettext_lazy("Deep woods"), Terrain.FOREST, False, False),
    (gettext_lazy("Barrow hills"), Terrain.HILLS, False, False),
    (gettext_lazy("Eagle pass"), Terrain.MOUNTAINS, False, True),
    (gettext_lazy("Two fords"), Terrain.RIVER, False, True),
    (gettext_lazy("Misty fens"), Terrain.MARSH, False, False),
    (gettext_lazy("Red dunes"), Terrain.DESERT, False, False),
    (gettext_lazy("Frozen waste"), Terrain.TUNDRA, False, False),
    (gettext_lazy("Walled town"), Terrain.PLAINS, True, False),
    (gettext_lazy("Forest stockade"), Terrain.FOREST, True, False),
    (gettext_lazy("Hill citadel"), Terrain.HILLS, True, False),
    (gettext_lazy("Mountain hold"), Terrain.MOUNTAINS, True, False),
    (gettext_lazy("Bridge castle"), Terrain.RIVER, True, True),
)
_LANDMARKS = (Terrain.MOUNTAINS, Terrain.RIVER, Terrain.DESERT)


def misfits(invasion: Invasion, field: Battlefield) -> list[str]:
    """Why a map does not suit the next battle, the gravest reason first."""
    ladder, found = invasion.ladder, []
    if ladder.fortress != field.fortress:
        if ladder.fortress:
            text = _("This stage calls for a fortress. The limit stays %(minutes)s minutes.")
        else:
            text = _("This stage has no fortress. The limit stays %(minutes)s minutes.")
        found.append(text % {"minutes": ladder.minutes})
    if invasion.terrain and field.terrain != invasion.terrain:
        if ladder.stage == BORDER and invasion.terrain in _LANDMARKS:
            text = _("The first map should show the province's land: %(terrain)s.")
        else:
            text = _("The province's land is different: %(terrain)s.")
        found.append(text % {"terrain": invasion.get_terrain_display().lower()})
    return found


def misfit_rank(invasion: Invasion, field: Battlefield) -> tuple[bool, bool]:
    other_land = bool(invasion.terrain) and field.terrain != invasion.terrain
    return field.fortress != invasion.ladder.fortress, other_land


def default_ground(invasion: Invasion, fields: list[Battlefield]) -> Ground:
    """The standard map where the stage calls for it, or else one of the best fits, by lot."""
    ladder = invasion.ladder
    standard = [field for field in fields if field.is_standard]
    if ladder.map_by == MapBy.STANDARD and standard:
        fields = standard
    best = min(misfit_rank(invasion, field) for field in fields)
    fitting = [field for field in fields if misfit_rank(invasion, field) == best]
    lot = invasion.dice.roll(f"map.{ladder.map_slot}", len(fitting))
    return fitting[lot.value - 1].ground(lot=lot if len(fitting) > 1 else None)
