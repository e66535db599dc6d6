"""What the players' pages and the masters' have in common."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.battles.actions.playing import filed_for
from campaign.battles.fates import fate_text
from campaign.battles.forms import StoryForm
from campaign.battles.kinds import full_title, kind_of, result_of, title_for, verdict_text
from campaign.battles.models import Battle, Party
from campaign.battles.news import players_text
from campaign.battles.summonses import is_for_dice_alone
from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.core.refusals import shown_on, status_of


def find_battle(seat: Membership, battle_key: str) -> Battle:
    return get_object_or_404(seat.campaign.battles.with_parties(), key=battle_key)


def party_at(battle: Battle, index: int) -> Party:
    """The party that a URL names by its place in the battle, since a key may be any text."""
    try:
        return list(battle.parties.all())[index]
    except IndexError:
        raise Http404 from None


def battle_context(battle: Battle, reader: Party | None) -> dict[str, Any]:
    result = result_of(battle)
    line_up = [
        {
            "party": party,
            "players": players_text(party),
            "proposal": verdict_text(battle, party.proposal),
        }
        for party in battle.parties.all()
    ]
    return {
        "campaign": battle.campaign,
        "battle": battle,
        "kind": kind_of(battle),
        "title": title_for(reader) if reader else full_title(battle),
        "line_up": line_up,
        "fate": fate_text(battle),
        "is_for_dice": reader is not None and is_for_dice_alone(reader),
        "result": result,
        "outcome": kind_of(battle).outcome(battle, reader) if result else None,
    }


def draft_for(party: Party) -> Party:
    """The party whose report a form starts from: this one, or its like in a battle
    that was rolled back or carried over."""
    battle = party.battle
    if filed := filed_for(party):
        return filed
    if battle.turn is None:
        return kind_of(battle).earlier_report(party) or party
    earlier = Party.objects.filter(
        battle__campaign=battle.campaign_id,
        battle__turn__number__in=_turns_awaited(battle, battle.turn.number),
        battle__subject=battle.subject,
        report__isnull=False,
    )
    return earlier.filter(key=party.key).last() or party


def _turns_awaited(battle: Battle, number: int) -> list[int]:
    """The number of the battle's turn, and of those from which it was carried to it."""
    carried = battle.campaign.battles.standing().filter(
        subject=battle.subject, status=Battle.Status.CARRIED
    )
    carried_from, numbers = set(carried.values_list("turn__number", flat=True)), [number]
    while numbers[-1] - 1 in carried_from:
        numbers.append(numbers[-1] - 1)
    return numbers


def report_page(
    request: HttpRequest,
    party: Party,
    story_form: type[StoryForm],
    file_report: Callable[[Any, dict[str, Any]], None],
    back: str,
    *,
    is_locked: bool = False,
) -> HttpResponse:
    battle, draft = party.battle, draft_for(party)
    form = kind_of(battle).report_form(party, posted(request), draft.report)
    told = draft.story if draft.key == party.key else party.story
    story = story_form(battle, initial={"story": told}, **posted(request))
    if all([form.is_valid(), story.is_valid()]):
        with shown_on(form):
            file_report(form.value(), story.cleaned_data)
            return redirect(back)
        story.has_been_warned()
    context = {
        "title": title_for(party),
        "party": party,
        "form": form,
        "story": story,
        "back": back,
        "is_locked": is_locked,
    }
    return render(request, "battles/report.html", context, status=status_of(form))
