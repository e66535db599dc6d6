from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.core.access import for_members, for_own_side, for_players
from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.diplomacy.access import Reader
from campaign.diplomacy.actions import writing
from campaign.diplomacy.forms import LetterForm, SubjectForm
from campaign.diplomacy.views.shared import thread_page, threads_page, writing_page


@for_members
@require_safe
def threads(request: HttpRequest, seat: Membership) -> HttpResponse:
    may_write = seat.side and not writing.bar_to_diplomacy(seat.campaign, seat.side)
    return threads_page(request, Reader(seat), may_write=may_write)


@for_own_side
def thread(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    return thread_page(request, Reader(seat), key)


@for_players
def write(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = LetterForm(seat, **posted(request))
    if seat.campaign.relay_at_once:
        note = _("It is delivered at once. The masters can read it.")
    else:
        note = _("The masters read it first. Until they pass it on, no addressee knows of it.")
    title = _("Write a letter")
    return writing_page(request, Reader(seat), form, writing.write_to_sides, title=title, note=note)


@for_players
def write_to_masters(request: HttpRequest, seat: Membership) -> HttpResponse:
    return writing_page(
        request,
        Reader(seat),
        SubjectForm(**posted(request)),
        writing.write_to_masters,
        title=_("Write to the masters"),
        note=_("Only your side and the masters can read it."),
    )
