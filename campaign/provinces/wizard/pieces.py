"""A province war's lists and armies, as pieces that a change of the set-up may destroy."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.map.models import Regiment
from campaign.provinces.orders.wording import points_text
from campaign.provinces.wizard import starting_forces
from campaign.setup.losses import Piece


def of_lists(campaign: Campaign) -> Iterator[Piece]:
    for race in campaign.races.all():
        yield Piece(_("Races"), race.name, ("race", race.pk))
    for unit in campaign.units.select_related("race"):
        heading = _("Unit types of %(race)s") % {"race": unit.race or _("Neutrals")}
        yield Piece(heading, unit.name, ("unit", unit.pk))


def of_armies(campaign: Campaign) -> Iterator[Piece]:
    ready_made = starting_forces.ready_made_armies(campaign)
    neutrals = _("Neutrals")
    in_points = campaign.armies.filter(on_map=True, points__gt=0)
    for army in in_points.select_related("side", "province").defer("province__shape"):
        yield Piece(
            f"{army} ({army.side or neutrals}, {army.province})",
            points_text(army.points),
            ("army", army.key),
            is_ready_made=army.key in ready_made,
            is_on_map=True,
        )
    regiments = Regiment.objects.filter(army__campaign=campaign, army__on_map=True)
    rows = regiments.select_related("unit", "army__side", "army__province")
    for regiment in rows.defer("army__province__shape").order_by("army", "pk"):
        army = regiment.army
        party = army.side or neutrals
        yield Piece(
            f"{army} ({party}, {army.province})",
            f"{regiment.unit} × {regiment.count}",
            ("regiment", army.key, regiment.key),
            is_ready_made=army.key in ready_made,
            is_on_map=True,
        )
