import re
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import offer
from campaign.core.models import Campaign
from campaign.history import archive
from campaign.setup import starting_points
from campaign.setup.forms.base import Upload


class NewCampaignForm(forms.Form):
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=120)
    start = forms.ChoiceField(label=_("Starting point"), widget=forms.RadioSelect)

    def __init__(self, **kwargs: Any) -> None:
        starts = starting_points.by_key()
        initial = {"name": gettext("The War of the Marches"), "start": next(iter(starts))}
        super().__init__(initial=initial, **kwargs)
        offer(self.fields["start"], [(key, start.name) for key, start in starts.items()])


class NextSeasonForm(forms.Form):
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=120)
    with_people = forms.BooleanField(
        label=_("Bring the people along"),
        required=False,
        initial=True,
        help_text=_("Each keeps his role and side, is told at once, and may leave."),
    )

    def __init__(self, old: Campaign, **kwargs: Any) -> None:
        super().__init__(initial={"name": _next_name(old.name)}, **kwargs)


def _next_name(name: str) -> str:
    """The name with its last number raised, or else with a 2 after it."""
    raised, count = re.subn(r"\d+$", lambda number: str(int(number[0]) + 1), name)
    return raised if count else f"{name[:118]} 2"


class CampaignFileForm(forms.Form):
    file = Upload(archive.MOST_BYTES, "", label=_("File"))
