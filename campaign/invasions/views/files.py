"""Battlefields and attachments. An upload is only ever sent by a view that checks who asks."""

from functools import partial
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.battles.kinds import title_of
from campaign.battles.rights import may_rule
from campaign.core.access import for_masters, for_members, for_own_side
from campaign.core.files import send_file
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.invasions import tracker
from campaign.invasions.actions import files
from campaign.invasions.forms.files import AttachmentForm, BattlefieldForm
from campaign.invasions.models import BATTLE_KIND, Attachment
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


@for_own_side
def attach(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    battles = seat.campaign.battles.filter(kind=BATTLE_KIND).with_parties()
    battle = get_object_or_404(battles, key=battle_key)
    if battle.party_played_by(seat) is None:
        raise Http404
    return act_page(
        request,
        AttachmentForm(**posted(request)),
        partial(files.attach, seat, battle),
        title=_("Screenshots and replays"),
        about=title_of(battle),
        button=_("Attach"),
        back=f"{battle.get_absolute_url()}#attachments",
    )


def _visible_attachment(seat: Membership, key: str) -> Attachment:
    """The file, for the battle's sides and its masters, or for all once the campaign ends."""
    found = get_object_or_404(Attachment, party__battle__campaign=seat.campaign, key=key)
    battle = found.party.battle
    if not (seat.campaign.has_ended or battle.party_of(seat) or may_rule(seat, battle)):
        raise Http404
    return found


@for_own_side
def attachment(request: HttpRequest, seat: Membership, file_key: str) -> FileResponse:
    found = _visible_attachment(seat, file_key)
    return send_file(found.file, download_as="" if found.is_picture else found.name)


@for_own_side
@require_POST
def detach(request: HttpRequest, seat: Membership, file_key: str) -> HttpResponse:
    found = _visible_attachment(seat, file_key)
    files.detach(seat, found)
    return redirect(found.party.battle)
