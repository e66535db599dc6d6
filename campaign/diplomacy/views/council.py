from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign.core.access import for_players
from campaign.core.models import Membership
from campaign.core.pages import page_of, posted
from campaign.core.refusals import shown_on, status_of
from campaign.diplomacy.actions.council import speak
from campaign.diplomacy.council import panel_context, remarks_for
from campaign.diplomacy.forms import RemarkForm

PER_PAGE = 100


@for_players
def council(request: HttpRequest, seat: Membership) -> HttpResponse:
    in_place = request.method == "POST" and "HX-Request" in request.headers
    form = RemarkForm(**posted(request))
    if form.is_valid():
        with shown_on(form):
            speak(seat, form.cleaned_data["body"])
            if not in_place:
                return redirect(seat.campaign.url("diplomacy:council"))
            form = RemarkForm()
    template = "diplomacy/_council.html" if in_place else "diplomacy/council.html"
    return render(request, template, panel_context(seat, form), status=status_of(form))


@for_players
@require_safe
def news(request: HttpRequest, seat: Membership) -> HttpResponse:
    """The panel polls this, and gets an answer only when somebody has spoken."""
    latest = remarks_for(seat).values_list("key", flat=True).first()
    if request.GET.get("remark") == (latest or ""):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "diplomacy/_remarks.html", panel_context(seat))


@for_players
@require_safe
def minutes(request: HttpRequest, seat: Membership) -> HttpResponse:
    page = page_of(request, remarks_for(seat), PER_PAGE)
    context = {"seat": seat, "page": page, "remarks": list(page)}
    return render(request, "diplomacy/minutes.html", context)
