"""Battlefields. An upload is only ever sent by a view that checks who asks."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.core.access import for_masters, for_members
from campaign.core.files import send_file
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.invasions import tracker
from campaign.invasions.actions import files
from campaign.invasions.forms.files import BattlefieldForm
from campaign.invasions.views.shared import require_invasions


@for_members
def battlefield_list(request: HttpRequest, seat: Membership) -> HttpResponse:
    require_invasions(seat)
    campaign, pictures = seat.campaign, tracker.pictures_of(seat.campaign)
    cards = [
        tracker.ground_card(field.ground(), pictures) | {"is_standard": field.is_standard}
        for field in campaign.battlefields.all()
    ]
    context = {"campaign": campaign, "seat": seat, "cards": cards}
    return render(request, "invasions/battlefields.html", context)


@for_masters
def edit_battlefield(
    request: HttpRequest, master: Membership, field_key: str | None = None
) -> HttpResponse:
    require_invasions(master)
    campaign = master.campaign
    field = get_object_or_404(campaign.battlefields, key=field_key) if field_key else None

    def save(upload: UploadedFile | None, **fields: Any) -> None:
        files.save_battlefield(master, field_key, upload, **fields)

    return act_page(
        request,
        BattlefieldForm(instance=field, **posted(request)),
        save,
        title=field.name if field else _("Add a battlefield"),
        about=_("Battlefields"),
        button=_("Save"),
        back=campaign.url("invasions:battlefields"),
    )


@for_masters
@require_POST
def delete_battlefield(request: HttpRequest, master: Membership, field_key: str) -> HttpResponse:
    files.delete_battlefield(master, field_key)
    return redirect(master.campaign.url("invasions:battlefields"))


@for_members
def picture(request: HttpRequest, seat: Membership, field_key: str) -> FileResponse:
    return send_file(get_object_or_404(seat.campaign.battlefields, key=field_key).picture)
