"""The settings that every campaign has, in the reader's words."""

from collections.abc import Iterable
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.core.setting_groups import TIME_LIMITS
from campaign.setup.forms.settings import left_out_of


def names_for(campaign: Campaign, names: Iterable[str]) -> list[str]:
    """Those of these settings that apply to the campaign."""
    left_out = left_out_of(campaign)
    return [name for name in names if name not in left_out]


def in_words(name: str, value: object) -> dict[str, Any]:
    field: Any = Campaign._meta.get_field(name)
    if isinstance(value, bool):
        words = _("yes") if value else _("no")
    else:
        words = _("no limit") if value is None else dict(field.flatchoices).get(value, str(value))
    return {
        "label": capfirst(field.verbose_name),
        "value": capfirst(words),
        "help": field.help_text if value else "",
    }


def limits_on_offer(campaign: Campaign) -> list[dict[str, Any]]:
    """The time limits of new campaigns, where this one still waits for ever."""
    fields: Any = Campaign._meta
    return [
        in_words(name, TIME_LIMITS[name])
        for name in names_for(campaign, TIME_LIMITS)
        if getattr(campaign, name) == fields.get_field(name).get_default()
    ]
