from collections.abc import Sequence

from django.db.models import IntegerField, Value
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext_lazy

from campaign.core import heraldry, registry
from campaign.core.automation import unmanned_sides
from campaign.core.locking import require_under_way
from campaign.core.models import Campaign, Membership, Side, Turn
from campaign.core.refusals import Refusal
from campaign.core.rulesets import turn_ruleset_of
from campaign.core.sides import require_room
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic
from campaign.orders.actions import unready
from campaign.readers.maps.generator.assemble import CAPITAL_INCOME
from campaign.readers.text import fold
from campaign.rules import codec
from campaign.setup import fingerprints, pieces
from campaign.setup.actions import starting_land
from campaign.setup.actions.editing import Edit, asking_first, changing, require_setup
from campaign.setup.latecomers import Landing, land_for
from campaign.setup.wizards import wizard_of
from campaign.turns.models import Arrival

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


def add_late(edit: Edit, name: str, landing: Landing) -> Side:
    """Add a side to a campaign that is under way."""
    with changing(edit) as campaign:
        require_under_way(campaign)
        turn, wizard = campaign.turn, wizard_of(campaign)
        if turn is not None and turn.phase != Turn.Phase.ORDERS:
            raise Refusal(_("Battles are being fought. Apply this when the next turn has opened."))
        if fold(name) in map(fold, campaign.sides.values_list("name", flat=True)):
            raise Refusal(_("Another one has this name."))
        land = []
        if campaign.provinces.exists():
            land = land_for(starting_land.draft_of(campaign), landing, wizard.closed_land(campaign))
        side = add_default(campaign)
        side.name = name
        side.save(update_fields=["name"])
        campaign.provinces.filter(key__in=land).update(owner=side)
        income = Greatest("income", Value(CAPITAL_INCOME), output_field=IntegerField())
        campaign.provinces.filter(key__in=land[:1]).update(capital=True, fort=True, income=income)
        wizard.bring_in(campaign, side.key, land, landing.race)
        if turn is not None:
            ruleset = turn_ruleset_of(campaign)
            state = codec.dump(ruleset.read_state(campaign), ruleset.state_type)
            Arrival.objects.create(side=side, state=state)
            # Those who were ready had not seen the newcomer.
            unready(turn, list(campaign.sides.values_list("key", flat=True)))
        edit.log(campaign, gettext_noop("Added the side %(side)s"), side=side)
        _tell_of_arrival(campaign, side)
        return side


def _tell_of_arrival(campaign: Campaign, side: Side) -> None:
    def compose(seat: Membership) -> Message:
        again = _("Look over your orders, and press Ready again if you had.")
        return Message(
            subject=_("A new side has entered the campaign: %(side)s") % {"side": side},
            lines=(again,) if campaign.turn and seat.side else (),
            url=campaign.get_absolute_url(),
            action=_("Open the campaign"),
        )

    seats = campaign.seats.active().exclude(role=Membership.Role.MASTER, side=None)
    notify(campaign, seats, Topic.CAMPAIGN, f"arrived:{side.key}", compose)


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
