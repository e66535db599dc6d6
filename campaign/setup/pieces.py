"""The sides and the land, as pieces that a change of the set-up may destroy."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.core.models import Campaign
from campaign.map.models import Atlas
from campaign.readers.maps.generator.assemble import HOME_INCOME, INCOMES
from campaign.rules.terrain import Terrain
from campaign.setup.actions import starting_land
from campaign.setup.losses import Losses, Piece
from campaign.setup.wizards import wizard_of


def of_sides(campaign: Campaign, spared: int = 0) -> Iterator[Piece]:
    """The sides after the first `spared`, with their players and invitations."""
    sides = list(campaign.sides.all()[spared:])
    for side in sides:
        yield Piece(_("Sides that go"), side.name, ("side", side.pk))
    for seat in campaign.seats.active().filter(side__in=sides):
        yield Piece(_("Players who lose their side"), str(seat), ("seat", seat.pk, seat.side_id))
    for invitation in campaign.invitations.open().filter(side__in=sides):
        name = invitation.address or _("A link to join %(side)s") % {"side": invitation.side}
        yield Piece(_("Invitations that stop working"), name, ("invitation", invitation.pk))


def of_land(campaign: Campaign) -> Iterator[Piece]:
    """Who holds what, and what it is worth."""
    is_dealt = starting_land.is_dealt(campaign)
    for province in campaign.provinces.select_related("owner").defer("shape"):
        is_usual = province.income in (HOME_INCOME, INCOMES[Terrain(province.terrain)])
        income = 0 if is_usual else province.income
        marks = [
            (_("Land of %(side)s") % {"side": province.owner}, province.name, province.owner_id),
            (_("Capitals"), province.name, province.capital),
            (_("Forts"), province.name, province.fort),
            (_("Incomes that change"), f"{province}: {income}", income),
        ]
        for number, (heading, name, value) in enumerate(marks):
            if value:
                yield Piece(heading, name, ("land", province.pk, number, value), is_dealt)


def of_ruleset(campaign: Campaign) -> Iterator[Piece]:
    return iter(wizard_of(campaign).pieces(campaign))


def lost_with_map(campaign: Campaign, states: int = 0) -> Losses:
    """What a new map would destroy. A job makes it later, so `asking_first` cannot try it.

    A map that brings `states` leaves only that many sides.
    """
    lost, heading = [], _("The present map")
    if Atlas.objects.filter(campaign=campaign).exclude(picture="").exists():
        lost.append(Piece(heading, _("Its picture"), "picture"))
    count, state = campaign.provinces.count(), starting_land.map_digest(campaign)
    is_generated = starting_land.blueprint_of(campaign).map_digest == state
    if count and not (is_generated and starting_land.is_dealt(campaign)):
        name = ngettext(
            "%(count)s province, with its name, borders and owner",
            "%(count)s provinces, with their names, borders and owners",
            count,
        )
        identity = (state, starting_land.land_digest(campaign))
        lost.append(Piece(heading, name % {"count": count}, identity))
    if states:
        lost.extend(of_sides(campaign, states))
    return Losses([*lost, *(piece for piece in of_ruleset(campaign) if piece.is_on_map)])
