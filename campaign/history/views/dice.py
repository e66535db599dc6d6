from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.core.access import for_members
from campaign.core.models import Campaign, Membership
from campaign.core.pages import page_of
from campaign.core.rulesets import DiceSource
from campaign.history import checking
from campaign.rules.dice import seed_hash

PAGE_SIZE = 30


def _shown(campaign: Campaign, source: DiceSource) -> list[tuple[str, str]]:
    """Each hash, and its seed only if the campaign has ended."""
    return [(seed_hash(seed), seed if campaign.has_ended else "") for seed in source.seeds]


@for_members
def seeds(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    page = page_of(request, checking.sources_of(campaign), PAGE_SIZE)
    rows = [{"source": source, "seeds": _shown(campaign, source)} for source in page]
    return render(request, "history/seeds.html", {"campaign": campaign, "page": page, "rows": rows})


@for_members
def rolls(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    campaign = seat.campaign
    source = next((each for each in checking.sources_of(campaign) if each.key == key), None)
    if source is None or not campaign.has_ended:
        raise Http404
    checks, battles = checking.rolls_of(source), checking.dice_battles_of(source)
    context = {
        "campaign": campaign,
        "source": source,
        "seeds": _shown(campaign, source),
        "checks": checks,
        "battles": battles,
        "all_hold": all(check.holds for check in checks) and all(holds for _, holds in battles),
    }
    return render(request, "history/rolls.html", context)
