from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from campaign.core.access import for_own_side, for_players, only_in
from campaign.core.models import Membership
from campaign.core.refusals import toast
from campaign.map.models import Army
from campaign.map.world import is_in_points
from campaign.orders.actions import set_ready
from campaign.provinces.orders import actions, forms, wording
from campaign.provinces.orders.storage import Kind
from campaign.provinces.orders.views.panels import own_draft, require_regiments
from campaign.provinces.orders.views.replies import one_order, saves, whole_sheet
from campaign.provinces.storage import KEY


def _require_own(seat: Membership, army: str) -> None:
    if seat.side is None or not Army.objects.filter(side=seat.side, key=army).exists():
        raise Http404


@for_own_side
@saves
def order(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    _require_own(seat, key)
    form = forms.OrderForm(request.POST)
    given, data = form.read_order(), form.cleaned_data
    saved = actions.give_order(seat, data["turn"], key, given, data["revision"], data["troops"])
    words = {"army": saved.draft.names[key], "order": wording.order_text(saved.draft, given)}
    return toast(one_order(request, saved, key), _("Saved. %(army)s: %(order)s") % words)


@for_own_side
@saves
def regroup(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    _require_own(seat, key)
    if is_in_points(seat.campaign):
        data = forms.TransferForm(request.POST).read()
        saved = actions.transfer(seat, data.pop("turn"), source=key, **data)
    else:
        data = forms.RegroupForm(request.POST).read()
        saved = actions.regroup(seat, data.pop("turn"), source=key, **data)
    return toast(whole_sheet(request, saved.draft), _("The transfer is saved."))


@for_own_side
@saves
def split(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    _require_own(seat, key)
    require_regiments(seat)
    data = forms.SplitForm(request.POST).read()
    saved = actions.split(seat, data.pop("turn"), source=key, **data)
    return toast(whole_sheet(request, saved.draft), _("The regiment is split."))


@for_own_side
@saves
def merge(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    _require_own(seat, key)
    require_regiments(seat)
    data = forms.MergeForm(request.POST).read()
    saved = actions.merge(seat, data.pop("turn"), source=key, **data)
    return toast(whole_sheet(request, saved.draft), _("The regiments are merged."))


@for_own_side
@saves
def rename(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    _require_own(seat, key)
    data = forms.NameForm(request.POST).read()
    return whole_sheet(request, actions.rename_army(seat, data.pop("turn"), key, **data).draft)


@for_own_side
@saves
def name_hero(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    _require_own(seat, key)
    data = forms.HeroForm(request.POST).read()
    saved = actions.name_hero(seat, data.pop("turn"), key, **data)
    return toast(whole_sheet(request, saved.draft), _("The name is saved."))


@for_players
@saves
def recruit(request: HttpRequest, seat: Membership) -> HttpResponse:
    if is_in_points(seat.campaign):
        data, kind = forms.PurchaseForm(request.POST).read(), Kind.PURCHASE
        draft = actions.buy(seat, data.pop("turn"), **data).draft
    else:
        data, kind = forms.RecruitForm(request.POST).read(), Kind.RECRUIT
        draft = actions.recruit(seat, data.pop("turn"), **data).draft
    bought = wording.line_of(draft, draft.lines(kind)[-1])
    return toast(whole_sheet(request, draft), str(bought))


@for_players
@saves
def undo(request: HttpRequest, seat: Membership) -> HttpResponse:
    data = forms.UndoForm(request.POST).read()
    saved = actions.undo(seat, data["turn"], data["revision"], data["drop"])
    return toast(whole_sheet(request, saved.draft), _("The line is removed."))


@for_players
@only_in(KEY)
@saves
def ready(request: HttpRequest, seat: Membership) -> HttpResponse:
    data = forms.ReadyForm(request.POST).read()
    set_ready(seat, data["turn"], data["ready"] or data["for_side"], for_side=data["for_side"])
    return trigger_client_event(whole_sheet(request, own_draft(seat)), "war:ask", after="settle")
