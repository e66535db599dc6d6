"""A battle's photographs and replays. A file is only ever sent by a view that checks who asks."""

from functools import partial

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.battles import attachments
from campaign.battles.actions import attaching
from campaign.battles.file_forms import AttachmentForm
from campaign.battles.kinds import title_of
from campaign.battles.models import Attachment
from campaign.battles.views.shared import find_battle
from campaign.core.access import for_own_side
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted


@for_own_side
def attach(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    battle = find_battle(seat, battle_key)
    if not attachments.may_attach(seat, battle):
        raise Http404
    form = AttachmentForm(battle, **posted(request))
    return act_page(
        request,
        form,
        partial(attaching.attach, seat, battle),
        title=form.title,
        about=title_of(battle, seat),
        button=_("Attach"),
        back=f"{battle.get_absolute_url()}#attachments",
    )


def _visible(seat: Membership, key: str) -> Attachment:
    found = get_object_or_404(Attachment, party__battle__campaign=seat.campaign, key=key)
    if not attachments.may_see_files(seat, found.party.battle):
        raise Http404
    return found


@for_own_side
def attachment(request: HttpRequest, seat: Membership, file_key: str) -> FileResponse:
    return attachments.send(_visible(seat, file_key))


@for_own_side
@require_POST
def detach(request: HttpRequest, seat: Membership, file_key: str) -> HttpResponse:
    found = _visible(seat, file_key)
    attaching.detach(seat, found)
    return redirect(found.party.battle)
