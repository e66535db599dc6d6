"""A new campaign with an old one's settings, map and people. The old one is not touched."""

from datetime import date
from typing import Any

from django.core.files.base import ContentFile
from django.db.models import Q
from django.utils import timezone

from campaign.core import registry
from campaign.core.copying import copy_rows
from campaign.core.fields import new_key
from campaign.core.locking import acting
from campaign.core.models import Campaign, Membership, Side
from campaign.core.rulesets import ruleset_of
from campaign.map.models import Atlas, OwnWords, Province
from campaign.people.news import tell_place
from campaign.rules.house_rules import values_of
from campaign.setup.actions import creating, starting_land
from campaign.setup.models import Blueprint
from campaign.setup.wizards import map_wizard_of, wizard_of


def start_next(master: Membership, name: str, *, with_people: bool) -> Campaign:
    """The new campaign waits in the wizard, with its land dealt and its pieces placed afresh."""
    assert master.user is not None
    with acting(master, as_master=True) as old:
        new = creating.found(master.user, name, old.ruleset)
        _copy_settings(old, new)
        afresh = {"is_out": False, "has_won": False, "forsaken_at": None}
        sides = copy_rows(old.sides.all(), campaign=new, **afresh)
        wizard = wizard_of(new)
        wizard.carry_over(old, new)
        wizard.equip_sides(new, [side.key for side in sides.values()])
        _copy_seats(master, new, sides, with_people=with_people)
        if atlas := Atlas.objects.filter(campaign=old).first():
            _copy_map(atlas, new)
    return new


def _copy_settings(old: Campaign, new: Campaign) -> None:
    for field in Campaign._meta.concrete_fields:
        if field.editable and not field.primary_key and field.name != "name":
            setattr(new, field.name, getattr(old, field.name))
    new.rules = old.rules
    new.save()
    # A last day moves on by the old campaign's age, so that the seasons are as long.
    today = timezone.localdate()
    age = today - timezone.localdate(old.created_at)
    rules = values_of(ruleset_of(old).rules_form(old).current)
    creating.set_rules(new, {name: day + age for name, day in rules.items() if type(day) is date})
    copy_rows(old.holidays.filter(last_day__gte=today), campaign=new)
    copy_rows(OwnWords.objects.filter(campaign=old), campaign=new)


def _copy_seats(
    master: Membership, new: Campaign, sides: dict[int, Side], *, with_people: bool
) -> None:
    seats = master.campaign.seats.active().filter(user__is_active=True)
    for old in seats if with_people else seats.filter(pk=master.pk):
        place = {"role": old.role, "side": sides.get(old.side_id or 0)}
        seat, is_new = new.seats.update_or_create(user=old.user, defaults=place)
        registry.seat_moved(seat)
        if is_new:
            tell_place(seat)


def _copy_map(atlas: Atlas, new: Campaign) -> None:
    old = atlas.campaign
    sheet = Atlas.objects.create(campaign=new, width=atlas.width, height=atlas.height)
    # Without owners, which would give away the old war's map and favour its winner.
    provinces = copy_rows(old.provinces.order_by("pk"), campaign=new, owner=None)
    links: Any
    for links in (Province.borders.through, Province.sea_routes.through):
        pairs = links.objects.filter(from_province__campaign=old).order_by("pk")
        links.objects.bulk_create(
            links(from_province=provinces[one], to_province=provinces[other])
            for one, other in pairs.values_list("from_province", "to_province")
        )
    blueprint = Blueprint.objects.create(campaign=new, deals_land=True, raises_armies=True)
    starting_land.deal_land(new)
    # From now on scores follow the capitals, as they did in the old wizard. The deal above has
    # kept the master's own, except where a capital came or went.
    blueprint.starting_point = starting_land.blueprint_of(old).starting_point
    blueprint.save(update_fields=["starting_point"])
    capitals = old.provinces.filter(capital=True).values("key")
    moved = Q(capital=True) ^ Q(key__in=capitals)
    starting_land.set_scores(new, new.provinces.filter(moved))
    map_wizard_of(new).follow_land(new)
    if atlas.picture:
        # Last, so that nothing can fail once there is a file.
        with atlas.picture.open("rb") as picture:
            sheet.picture.save(f"{new_key()}.webp", ContentFile(picture.read()))
