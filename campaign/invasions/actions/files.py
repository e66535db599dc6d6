"""The campaign's battlefields."""

from contextlib import nullcontext
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.reading import as_reader
from campaign.core import audit, uploads
from campaign.core.copying import copy_rows
from campaign.core.fields import new_key
from campaign.core.files import discard_file
from campaign.core.forms import fingerprint, stale_text
from campaign.core.locking import acting
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.invasions import battlefields
from campaign.invasions.models import Battlefield


def stocked_battlefields(campaign: Campaign) -> list[Battlefield]:
    """The campaign's list. An empty one gets the defaults, in its first master's language."""
    if listed := list(campaign.battlefields.all()):
        return listed
    master = campaign.seats.masters().first()
    with as_reader(master.user) if master and master.user else nullcontext():
        fields = [
            Battlefield(
                campaign=campaign,
                name=str(name),
                terrain=terrain.value,
                fortress=fortress,
                crossings=crossings,
                is_standard=index == 0,
            )
            for index, (name, terrain, fortress, crossings) in enumerate(battlefields.DEFAULTS)
        ]
    return Battlefield.objects.bulk_create(fields)


def save_battlefield(
    master: Membership,
    key: str | None,
    picture: UploadedFile | None = None,
    remove_picture: bool = False,
    seen: str = "",
    **fields: Any,
) -> Battlefield:
    """Change the battlefield of this key, whose fingerprint was `seen`, or with None add one."""
    if picture:
        uploads.admit(master, picture)
    content = uploads.redrawn(picture) if picture else None
    with acting(master, as_master=True) as campaign:
        field = _listed(campaign, key) if key else Battlefield(campaign=campaign)
        if key and seen != fingerprint_of(field):
            raise Refusal(stale_text())
        old_name = field.name
        for name, value in fields.items():
            setattr(field, name, value)
        if field.name != old_name:
            require_own_name(field)
        if content or remove_picture:
            discard_file(field.picture)
            field.picture = content or ""
        field.save()
        audit.log(master, gettext_noop("Saved the battlefield %(name)s"), name=field)
        return field


def fingerprint_of(field: Battlefield) -> str:
    return fingerprint(field.ground(), field.is_standard, field.picture.name)


def require_own_name(field: Battlefield) -> None:
    """Players pick a map by its name, and a form that is sent twice must not add two."""
    others = field.campaign.battlefields.exclude(key=field.key).values_list("name", flat=True)
    if field.name.casefold() in {name.casefold() for name in others}:
        raise Refusal(_("Another one has this name."))


def delete_battlefield(master: Membership, key: str) -> None:
    """A stage that has it keeps it, without the picture."""
    with acting(master, as_master=True) as campaign:
        field = _listed(campaign, key)
        if campaign.battlefields.count() == 1:
            raise Refusal(_("The list needs at least one map. Add another first."))
        field.delete()
        audit.log(master, gettext_noop("Deleted the battlefield %(name)s"), name=field)


def _listed(campaign: Campaign, key: str) -> Battlefield:
    field = campaign.battlefields.filter(key=key).first()
    if field is None:
        raise Refusal(_("That map is not in the campaign's list."))
    return field


def copy_battlefields(old: Campaign, new: Campaign) -> None:
    """Each copy has a picture of its own, so that deleting one campaign spares the other's."""
    fields = old.battlefields.all()
    copies = copy_rows(fields, campaign=new, key=lambda _field: new_key(), picture="")
    for field in fields.exclude(picture=""):
        with field.picture.open("rb") as picture:
            copies[field.pk].picture.save("picture", ContentFile(picture.read()))
