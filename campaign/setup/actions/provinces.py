"""What the map editor does. Each act says how things should be, so a repeat changes nothing."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.map.models import Atlas, Province
from campaign.readers import limits
from campaign.readers.maps.draft import Point
from campaign.readers.maps.generator.assemble import HOME_INCOME
from campaign.setup import fingerprints, pieces
from campaign.setup.actions import starting_land
from campaign.setup.actions.editing import Edit, asking_first, change_text, changing, require_setup
from campaign.setup.wizards import map_wizard_of

_LEAST_GAP = 30
_MOST_NEIGHBOURS = 8
_OF_STARTS = {"owner", "income", "fort", "capital"}


def find(campaign: Campaign, key: str) -> Province:
    province = campaign.provinces.filter(key=key).first()
    if province is None:
        raise Refusal(_("That province no longer exists. Reload the page."))
    return province


def change(edit: Edit, key: str, values: Mapping[str, Any], *, from_form: bool = False) -> None:
    with changing(edit, fingerprints.province(key) if from_form else None) as campaign:
        province = find(campaign, key)
        changed = {name: new for name, new in values.items() if getattr(province, name) != new}
        if not changed:
            return
        changes = "; ".join(_worded(province, name, new) for name, new in changed.items())
        template = gettext_noop("Changed the province %(name)s: %(changes)s")
        edit.log(campaign, template, name=province.name, changes=changes)
        campaign.provinces.filter(pk=province.pk).update(**changed)
        if campaign.is_in_setup and changed.keys() & _OF_STARTS:
            starting_land.keep_land(campaign)
        if campaign.is_in_setup and "owner" in changed:
            map_wizard_of(campaign).follow_owner(campaign, province)


def _worded(province: Province, name: str, new: object) -> str:
    field: Any = Province._meta.get_field(name)
    names = dict(field.flatchoices)
    return change_text(field.verbose_name, getattr(province, name), new, names)


def set_border(edit: Edit, key: str, other_key: str, *, joined: bool) -> None:
    with changing(edit) as campaign:
        one, other = find(campaign, key), find(campaign, other_key)
        if one == other:
            raise Refusal(_("A province cannot border itself."))
        if joined:
            one.borders.add(other)
            if one.shape and other.shape and not _touch(one, other):
                one.sea_routes.add(other)
            template = gettext_noop("Joined %(one)s and %(other)s")
        else:
            one.borders.remove(other)
            one.sea_routes.remove(other)
            template = gettext_noop("Cut the border between %(one)s and %(other)s")
        edit.log(campaign, template, one=one.name, other=other.name)


def _touch(one: Province, other: Province) -> bool:
    """Whether two shapes share an edge. If not, their border must be drawn as a route."""
    corners = [{tuple(point) for ring in p.shape for point in ring} for p in (one, other)]
    return len(corners[0] & corners[1]) > 1


def place(edit: Edit, at: Point, *, join: bool) -> Province:
    with changing(edit) as campaign:
        require_setup(campaign)
        centres = _centres(campaign, at)
        if len(centres) >= limits.MAP_PROVINCES:
            most = {"most": limits.MAP_PROVINCES}
            raise Refusal(_("A map can have up to %(most)s provinces.") % most)
        taken = set(campaign.provinces.values_list("name", flat=True))
        names = (_("Province %(number)s") % {"number": n + 1} for n in range(len(taken) + 1))
        name = next(name for name in names if name not in taken)
        province = campaign.provinces.create(name=name, x=at[0], y=at[1], income=HOME_INCOME)
        if join:
            province.borders.add(*_natural_neighbours(at, centres))
        return province


def move(edit: Edit, key: str, to: Point) -> None:
    with changing(edit) as campaign:
        province = find(campaign, key)
        _centres(campaign, to, but=province.pk)
        campaign.provinces.filter(pk=province.pk).update(x=to[0], y=to[1])
        edit.log(campaign, gettext_noop("Moved the province %(name)s"), name=province.name)


def remove(edit: Edit, key: str) -> None:
    with changing(edit) as campaign, asking_first(edit, campaign, pieces.of_ruleset):
        require_setup(campaign)
        find(campaign, key).delete()


def _centres(campaign: Campaign, at: Point, but: int = 0) -> dict[int, Point]:
    """The other provinces' centres, provided that `at` is on the map and clear of them."""
    atlas = Atlas.objects.get(campaign=campaign)
    if not (0 <= at[0] <= atlas.width and 0 <= at[1] <= atlas.height):
        raise Refusal(_("That spot is off the map."))
    rows = campaign.provinces.exclude(pk=but).values_list("pk", "x", "y")
    centres = {pk: (x, y) for pk, x, y in rows}
    if any(dist(at, centre) < _LEAST_GAP for centre in centres.values()):
        raise Refusal(_("That spot is too close to another province."))
    return centres


def _natural_neighbours(at: Point, centres: Mapping[int, Point]) -> Iterator[int]:
    """The nearest provinces that have no third one in between, as in a Gabriel graph."""
    nearest = sorted(centres, key=lambda pk: dist(at, centres[pk]))[:_MOST_NEIGHBOURS]
    for pk in nearest:
        there = centres[pk]
        middle, radius = ((at[0] + there[0]) / 2, (at[1] + there[1]) / 2), dist(at, there) / 2
        if all(dist(middle, centres[third]) >= radius for third in nearest if third != pk):
            yield pk
