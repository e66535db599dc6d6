"""The People page, and what is done to a seat from it."""

from functools import partial
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.audience import Audience, declare
from accounts.models import User
from campaign.core.access import for_masters, for_members
from campaign.core.forms import SeenReasonForm
from campaign.core.models import Campaign, Membership
from campaign.core.pages import act_page, posted
from campaign.core.refusals import shown_on, status_of
from campaign.people.actions import applying, benching, inviting, members, passwords
from campaign.people.forms import HolderForm, ReplaceForm, SeatForm, SideForm
from campaign.people.roster import Roster


@for_members
def people(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    context: dict[str, Any] = {"campaign": campaign, "me": seat, "roster": Roster(campaign)}
    if seat.is_master:
        waiting = campaign.applications.filter(declined_at=None)
        context["applications"] = waiting.select_related("user", "side")
    return render(request, "people/list.html", context)


def _held_seat(master: Membership, seat_key: str) -> Membership:
    return get_object_or_404(master.campaign.seats.active(), key=seat_key)


@for_masters
def seat_page(request: HttpRequest, master: Membership, seat_key: str) -> HttpResponse:
    seat = _held_seat(master, seat_key)
    form = SeatForm(seat, **posted(request))
    if form.is_valid():
        with shown_on(form):
            members.change(master, seat, **form.cleaned_data)
            messages.success(request, _("Done."))
            return redirect(master.campaign.url("people:list"))
    context = {
        "campaign": master.campaign,
        "seat": seat,
        "is_own": seat == master,
        "form": form,
        "former_holders": seat.former_holders.select_related("user"),
        "may_reset": passwords.may_reset(master, seat),
    }
    return render(request, "people/seat.html", context, status=status_of(form))


@for_masters
def remove(request: HttpRequest, master: Membership, seat_key: str) -> HttpResponse:
    campaign, seat = master.campaign, _held_seat(master, seat_key)
    if seat == master:
        return redirect(campaign.url("people:leave"))
    return act_page(
        request,
        HolderForm(seat, **posted(request)),
        partial(members.remove, master, seat),
        title=_("Remove %(person)s") % {"person": seat},
        about=campaign.name,
        back=campaign.url("people:list"),
        explanation=_(
            "Access ends at once, and open battles are drawn again. This account cannot come back "
            "through an old invitation; revoke any shared link that should not let in a new one."
        ),
        button=_("Remove from the campaign"),
    )


@for_masters
def replace(request: HttpRequest, master: Membership, seat_key: str) -> HttpResponse:
    campaign = master.campaign
    seat = get_object_or_404(campaign.seats, key=seat_key)

    def act(reason: str, address: str, newcomer: Membership | None = None) -> None:
        if newcomer is None:
            inviting.invite_replacement(master, seat, address.lower(), reason)
        else:
            members.replace(master, seat, newcomer, reason)

    return act_page(
        request,
        ReplaceForm(seat, **posted(request)),
        act,
        title=_("Replace %(person)s") % {"person": seat},
        about=campaign.name,
        back=campaign.url("people:list") + "#invitations",
        explanation=_(
            "The newcomer takes over this seat with its side, open battles and history. "
            "Its present holder loses access at once."
        ),
        button=_("Hand the seat over"),
    )


@for_masters
def bench(request: HttpRequest, master: Membership, seat_key: str) -> HttpResponse:
    seat = _held_seat(master, seat_key)
    form = SeenReasonForm(**posted(request))
    form.watch(seat, lambda seat: (seat.user_id, seat.is_benched_by_master))
    if seat.is_benched_by_master:
        title, explanation = _("Take off the bench"), _("He can be drawn for battles again.")
    else:
        title = _("Put on the bench")
        explanation = _(
            "He keeps his seat and may give orders, but gets no games until a master takes him "
            "off the bench. His unplayed battles are drawn again."
        )
    return act_page(
        request,
        form,
        partial(benching.set_benched, master, seat, not seat.is_benched_by_master),
        title=title,
        button=title,
        about=str(seat),
        back=master.campaign.url("people:list"),
        explanation=explanation,
    )


@for_masters
def password_link(request: HttpRequest, master: Membership, seat_key: str) -> HttpResponse:
    seat, link = _held_seat(master, seat_key), ""
    if settings.MAIL_ENABLED:
        raise Http404
    form = HolderForm(seat, **posted(request))
    if form.is_valid():
        with shown_on(form):
            link = passwords.issue_link(master, seat, **form.cleaned_data)
    context = {"campaign": master.campaign, "seat": seat, "form": form, "link": link}
    status = 200 if link else status_of(form)
    return render(request, "people/password_link.html", context, status=status)


@for_members
def leave(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = Form(**posted(request))
    if form.is_valid():
        with shown_on(form):
            members.leave(seat)
            messages.success(request, _("You have left the campaign."))
            return redirect("/")
    context = {
        "form": form,
        "title": _("Leave the campaign"),
        "button": _("Leave the campaign"),
        "about": seat.campaign.name,
        "back": seat.campaign.url("people:list"),
        "explanation": _(
            "You lose access at once, and your open battles go to someone else. "
            "To come back you will need a new invitation."
        ),
    }
    return render(request, "core/act.html", context, status=status_of(form))


@for_members
def play_on(request: HttpRequest, seat: Membership) -> HttpResponse:
    """What is left for a player whose side is out."""
    campaign = seat.campaign
    if seat.side is None or not seat.side.is_out:
        return redirect(campaign.url("people:list"))
    has_neutrals = campaign.neutrals != Campaign.Neutrals.SITE
    empty = _("None: I will play the neutrals") if has_neutrals else _("No side")
    form = SideForm(campaign, empty, **posted(request))
    if form.is_valid():
        with shown_on(form):
            if side := form.cleaned_data["side"]:
                applying.ask_for_side(seat, side)
                return redirect(request.path)
            members.play_neutrals(seat)
            return redirect(campaign.url("people:list"))
    application = campaign.applications.filter(user__pk=seat.user_id or 0).first()
    context = {"campaign": campaign, "form": form, "application": application}
    return render(request, "people/play_on.html", context, status=status_of(form))


@for_members
@require_POST
def take_side(request: HttpRequest, seat: Membership) -> HttpResponse:
    """With no side named, he stops waiting for one."""
    if key := request.POST.get("side"):
        applying.take_side(seat, key)
    else:
        applying.withdraw(cast(User, request.user), seat.campaign)
    return redirect(seat.campaign)


@declare(Audience.OWNER)
@login_required
def appoint(request: HttpRequest, seat_key: str) -> HttpResponse:
    owner = cast(User, request.user)
    if not owner.is_superuser:
        raise PermissionDenied
    seat = get_object_or_404(Membership.objects.active(), key=seat_key)
    if request.method == "POST":
        members.appoint_stand_in(owner, seat)
        messages.success(request, _("Done."))
    return redirect("turns:lobby")
