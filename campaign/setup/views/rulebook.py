from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaign.core.access import for_members
from campaign.core.models import Campaign, Membership
from campaign.core.rulesets import ruleset_of
from campaign.core.setting_groups import BATTLE_FIELDS, PEOPLE_FIELDS, is_usual
from campaign.map.words import words_of
from campaign.setup import timetable, wizards
from campaign.setup.wording import in_words, names_for


@for_members
def rules(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, ruleset = seat.campaign, ruleset_of(seat.campaign)
    context = {
        "campaign": campaign,
        "ruleset": ruleset,
        "words": words_of(campaign),
        "rulebook": ruleset.rulebook(campaign),
        "schedule": timetable.in_words(campaign) if wizards.has_turns(campaign) else [],
        "holidays": campaign.holidays.filter(last_day__gte=timezone.localdate()),
        "settings": list(_settings(campaign)),
    }
    return render(request, "setup/rules.html", context)


def _settings(campaign: Campaign) -> Iterator[dict[str, Any]]:
    for name in names_for(campaign, (*BATTLE_FIELDS, *PEOPLE_FIELDS)):
        value = getattr(campaign, name)
        yield in_words(name, value) | {"is_own": not is_usual(name, value)}
