from typing import Any

from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.battles import hooks, summonses
from campaign.battles.actions import filling, playing
from campaign.battles.forms import ConfirmForm, DisputeForm, RevisionForm, StoryForm
from campaign.battles.kinds import kind_of, result_of, title_of
from campaign.battles.models import Battle, Party
from campaign.battles.news import line_up
from campaign.battles.rights import may_rule
from campaign.battles.views.shared import battle_context, draft_for, find_battle, report_page
from campaign.core.access import for_members, for_own_side
from campaign.core.models import MASTERS, Membership
from campaign.core.pages import page_of, posted
from campaign.core.refusals import shown_on, status_of

PAGE_SIZE = 20


@for_members
def battle_list(request: HttpRequest, seat: Membership) -> HttpResponse:
    battles, turn = seat.campaign.battles.standing(), seat.campaign.turn
    shows_all = turn is None or "all" in request.GET
    if turn is not None and not shows_all:
        battles = battles.recent_in(turn)
    if seat.sight != MASTERS:
        battles = battles.known_to(seat)
    page = page_of(request, battles.with_parties().order_by("-pk"), PAGE_SIZE)
    owed = {duty.key.partition(":")[2]: duty for duty in hooks.duties(seat.campaign, [seat])}
    rows = [
        {
            "battle": battle,
            "duty": owed.get(battle.key),
            "title": title_of(battle, seat),
            "line_up": line_up(battle),
            "result": None if battle.is_open else result_of(battle),
            "is_mine": battle.party_played_by(seat) is not None,
        }
        for battle in page
    ]
    context = {"campaign": seat.campaign, "page": page, "rows": rows, "shows_all": shows_all}
    return render(request, "battles/list.html", context)


def own_party(seat: Membership, battle_key: str) -> Party:
    battle = find_battle(seat, battle_key)
    party = battle.party_of(seat)
    if party is None or party.is_unaware:
        raise Http404
    return party


def played_party(seat: Membership, battle_key: str) -> Party:
    party = own_party(seat, battle_key)
    if seat not in party.players.all():
        raise Http404
    return party


@for_own_side
def battle_page(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    if seat.campaign.has_ended:
        return _record(request, seat, battle_key)
    if seat.audience == MASTERS and not seat.parties.filter(battle__key=battle_key).exists():
        return redirect(get_object_or_404(seat.campaign.battles, key=battle_key).ruling_url)
    return show_battle(request, seat, own_party(seat, battle_key))


def _record(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    """Once the campaign has ended, anyone in it may read both parties' secrets."""
    battle = find_battle(seat, battle_key)
    kind = kind_of(battle)
    context = battle_context(battle, None) | {
        "briefings": [(party, kind.briefing(party)) for party in battle.parties.all()],
        "extras": kind.extras(battle, seat, for_master=False),
    }
    return render(request, "battles/record.html", context)


def show_battle(
    request: HttpRequest, seat: Membership, party: Party, **bound: Form
) -> HttpResponse:
    """Draw the battle's page. `bound` replaces a blank form with one that was refused."""
    battle, kind = party.battle, kind_of(party.battle)
    plays = battle.is_open and seat in party.players.all()
    summons, may_take_on = summonses.awaited_from(seat, party), summonses.may_take_on(seat, party)
    context: dict[str, Any] = battle_context(battle, party) | {
        "party": party,
        "plays": plays,
        "may_rule": may_rule(seat, battle),
        "briefing": kind.briefing(party),
        "extras": kind.extras(battle, seat, for_master=False),
        "dice_offered": any(each.wants_dice for each in party.opponents),
        "summons": summons,
        "may_take_on": may_take_on,
        # Whoever is asked to play reads the briefing first.
        "briefing_leads": kind.leads_with_briefing or summons is not None or may_take_on,
        "if_passed": summonses.if_passed_text(party),
        "faces_veiled": any(each.is_veiled and each.active_players for each in party.opponents),
        "against_the_site": all(each.is_automated for each in party.opponents),
    }
    if plays:
        filed = playing.filed_for(party)
        context |= {
            "is_corrected": filed is not None and filed.is_corrected,
            "has_correction": any(each.is_corrected for each in battle.parties.all()),
            "may_fill_in": filling.half_to_fill(party) is not None,
            "has_draft": filed is None and draft_for(party).report is not None,
        }
    if plays and party.must_choose:
        context["choice_form"] = kind.choice_form(party, {})
    if plays and battle.is_whole:
        context |= {"confirm_form": ConfirmForm(battle), "dispute_form": DisputeForm(battle)}
    return render(request, "battles/battle.html", context | bound, status=422 if bound else 200)


@for_own_side
@require_POST
def choose(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    party = played_party(seat, battle_key)
    if not party.must_choose:
        playing.choose(seat, party.battle, None)  # says why it is too late
    form = kind_of(party.battle).choice_form(party, posted(request))
    if form.is_valid():
        with shown_on(form):
            playing.choose(seat, party.battle, form.value())
            return redirect(party.battle)
    return show_battle(request, seat, party, choice_form=form)


@for_own_side
def report(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    party = played_party(seat, battle_key)
    battle = party.battle
    is_reportable = battle.is_open and battle.status != Battle.Status.PREPARING
    if request.method != "POST" and not is_reportable:
        return redirect(battle)

    def file_report(data: Any, story: dict[str, Any]) -> None:
        playing.report(seat, battle, data, story["story"], story["seen"])

    filed = playing.filed_for(party)
    is_locked = filed is not None and filed.is_corrected
    back = battle.get_absolute_url()
    return report_page(request, party, StoryForm, file_report, back, is_locked=is_locked)


@for_own_side
def fill_in(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    party = played_party(seat, battle_key)
    battle, other = party.battle, filling.half_to_fill(party)
    if other is None:
        if request.method == "POST":
            filling.fill_in(seat, battle, None, battle.revision)  # says why it is too late
        return redirect(battle)
    form = kind_of(battle).opponents_form(other, posted(request))
    seen = RevisionForm(battle, **posted(request))
    if all([form.is_valid(), seen.is_valid()]):
        with shown_on(form):
            filling.fill_in(seat, battle, form.value(), seen.cleaned_data["seen"])
            return redirect(battle)
        seen.has_been_warned()
    context = {"title": title_of(battle, seat), "party": other, "form": form, "story": seen}
    context |= {"back": battle.get_absolute_url(), "is_for_opponent": True}
    return render(request, "battles/report.html", context, status=status_of(form))


@for_own_side
@require_POST
def confirm(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    party = played_party(seat, battle_key)
    form = ConfirmForm(party.battle, request.POST)
    if not form.is_valid():
        return show_battle(request, seat, party, confirm_form=form)
    playing.confirm(seat, party.battle, form.cleaned_data["seen"], form.verdict())
    return redirect(party.battle)


@for_own_side
@require_POST
def dispute(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    party = played_party(seat, battle_key)
    form = DisputeForm(party.battle, request.POST)
    if form.is_valid():
        with shown_on(form):
            playing.dispute(seat, party.battle, **form.cleaned_data)
            return redirect(party.battle)
        form.has_been_warned()
    return show_battle(request, seat, party, dispute_form=form)


@for_own_side
@require_POST
def dice(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    battle = played_party(seat, battle_key).battle
    playing.offer_dice(seat, battle, wanted="withdraw" not in request.POST)
    return redirect(battle)
