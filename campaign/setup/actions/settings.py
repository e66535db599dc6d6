from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.models import Campaign, Holiday
from campaign.core.refusals import Refusal
from campaign.map.actions import store_words
from campaign.rules.words import WordsEntry
from campaign.setup import fingerprints
from campaign.setup.actions.editing import Edit, changing


def save_schedule(
    edit: Edit, values: Mapping[str, Any], holidays: Sequence[tuple[date, date]]
) -> None:
    """A new schedule applies from the next phase on: an announced deadline stands."""
    with changing(edit, fingerprints.schedule) as campaign:
        _assign(campaign, values)
        campaign.holidays.all().delete()
        Holiday.objects.bulk_create(
            Holiday(campaign=campaign, first_day=first, last_day=last) for first, last in holidays
        )
        edit.log(campaign, gettext_noop("Changed the schedule: %(changes)s"))


def save_rules(edit: Edit, rules: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    with changing(edit, fingerprints.rules) as campaign:
        playing = campaign.seats.masters().filter(side__isnull=False)
        if not values["masters_may_play"] and playing.exists():
            raise Refusal(_("A master plays a side, so masters must be allowed to."))
        _assign(campaign, {**values, "rules": rules})
        edit.log(campaign, gettext_noop("Changed the house rules: %(changes)s"))


def save_words(edit: Edit, words: WordsEntry) -> None:
    with changing(edit, fingerprints.words) as campaign:
        store_words(campaign, words)
        edit.log(campaign, gettext_noop("Rewrote the campaign's texts: %(changes)s"))


def _assign(campaign: Campaign, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        setattr(campaign, name, value)
    campaign.save(update_fields=list(values))
