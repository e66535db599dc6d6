from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.core.access import for_members
from campaign.core.models import Campaign, Membership
from campaign.core.rulesets import ruleset_of
from campaign.core.setting_groups import BATTLE_FIELDS, PEOPLE_FIELDS
from campaign.setup import timetable, wizards
from campaign.setup.forms.settings import OF_TURNS


@for_members
def rules(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, ruleset = seat.campaign, ruleset_of(seat.campaign)
    context = {
        "campaign": campaign,
        "ruleset": ruleset,
        "rulebook": ruleset.rulebook(campaign),
        "schedule": timetable.in_words(campaign) if wizards.has_turns(campaign) else [],
        "holidays": campaign.holidays.filter(last_day__gte=timezone.localdate()),
        "settings": list(_settings(campaign)),
    }
    return render(request, "setup/rules.html", context)


def _settings(campaign: Campaign) -> Iterator[dict[str, Any]]:
    for name in (*BATTLE_FIELDS, *PEOPLE_FIELDS):
        if wizards.has_turns(campaign) or name not in OF_TURNS:
            field: Any = Campaign._meta.get_field(name)
            value = getattr(campaign, name)
            words = dict(field.flatchoices) or {True: _("yes"), False: _("no")}
            yield {
                "label": capfirst(field.verbose_name),
                "value": capfirst(words[value]),
                "help": field.help_text if value else "",
                "is_own": value != field.default,
            }
