from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext_lazy

from campaign.core import heraldry, registry
from campaign.core.automation import unmanned_sides
from campaign.core.models import Campaign, Membership, Side
from campaign.core.refusals import Refusal
from campaign.core.sides import require_room
from campaign.setup import fingerprints, pieces
from campaign.setup.actions import starting_land
from campaign.setup.actions.editing import Edit, asking_first, changing, require_setup

LEAST_SIDES = 2

# One for each emblem, in their order.
_NAMES = (
    pgettext_lazy("side", "The Crown"),
    pgettext_lazy("side", "The Red Horde"),
    pgettext_lazy("side", "The Greenwood"),
    pgettext_lazy("side", "The Barrow Court"),
    pgettext_lazy("side", "The Sun Empire"),
    pgettext_lazy("side", "The Sea League"),
    pgettext_lazy("side", "The Ember Order"),
    pgettext_lazy("side", "The Night Watchers"),
    pgettext_lazy("side", "The Star Covenant"),
    pgettext_lazy("side", "The Bear Clans"),
    pgettext_lazy("side", "The Storm Host"),
    pgettext_lazy("side", "The Free Cities"),
    pgettext_lazy("side", "The River Folk"),
    pgettext_lazy("side", "The Dawn Riders"),
    pgettext_lazy("side", "The Jewel Guild"),
    pgettext_lazy("side", "The Gate Wardens"),
    pgettext_lazy("side", "The Iron Holds"),
    pgettext_lazy("side", "The High Passes"),
    pgettext_lazy("side", "The Winter Realm"),
    pgettext_lazy("side", "The Wind Nomads"),
    pgettext_lazy("side", "The Bell Brethren"),
    pgettext_lazy("side", "The Sworn Company"),
    pgettext_lazy("side", "The Harvest Shires"),
    pgettext_lazy("side", "The Well Keepers"),
)


def add_default(campaign: Campaign) -> Side:
    """Add a side whose name, colour and emblem no other side has."""
    require_room(campaign, 1)
    others = list(campaign.sides.values_list("name", "colour", "emblem"))
    taken = {value for side in others for value in side}
    name, colour, emblem = (
        next(str(value) for value in values if str(value) not in taken)
        for values in (_NAMES, heraldry.COLOURS, heraldry.EMBLEMS)
    )
    return campaign.sides.create(name=name, colour=colour, emblem=emblem)


def drop(side: Side) -> None:
    """Delete a side. Its land becomes free, its troops go, and its players keep their seats."""
    seats = list(side.seats.active())
    side.provinces.update(capital=False)
    side.delete()
    for seat in seats:
        _move(seat, None)


def save_sides(
    edit: Edit, changed: Sequence[Side], *, removed: str = "", add: bool = False
) -> None:
    with changing(edit, fingerprints.sides) as campaign:
        Side.objects.bulk_update(changed, ["name", "colour", "emblem", "is_automated"])
        edit.log(campaign, gettext_noop("Changed the sides: %(changes)s"))
        if not (add or removed):
            return
        require_setup(campaign)
        with asking_first(edit, campaign, pieces.of_sides, pieces.of_land, pieces.of_ruleset):
            was_dealt = starting_land.is_dealt(campaign)
            for side in campaign.sides.filter(key=removed):
                if campaign.sides.count() <= LEAST_SIDES:
                    raise Refusal(_("A campaign needs at least two sides."))
                drop(side)
            newcomers = [add_default(campaign).key] if add else []
            starting_land.follow_sides(campaign, newcomers, was_dealt=was_dealt)


def automate_unmanned(edit: Edit) -> None:
    with changing(edit) as campaign:
        require_setup(campaign)
        unmanned_sides(campaign).update(is_automated=True)


def take_side(edit: Edit, key: str) -> None:
    """The master plays this side, or with an empty key only referees."""
    with changing(edit) as campaign:
        require_setup(campaign)
        side = campaign.sides.filter(key=key).first()
        if key and side is None:
            raise Refusal(_("That side no longer exists. Reload the page."))
        if side and not campaign.masters_may_play:
            campaign.masters_may_play = True
            campaign.save(update_fields=["masters_may_play"])
        _move(edit.master, side)


def _move(seat: Membership, side: Side | None) -> None:
    seat.side = side
    seat.save(update_fields=["side"])
    registry.seat_moved(seat)
