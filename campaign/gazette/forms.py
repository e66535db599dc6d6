from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LineField, SeenForm, offer, reason_field
from campaign.core.models import Campaign, Side
from campaign.gazette import issues
from campaign.gazette.actions.editing import SETTINGS
from campaign.gazette.awards import awards_of
from campaign.gazette.models import Issue
from campaign.gazette.people import Person, people_of
from campaign.map.models.score import MOST_AWARDED


class PublicityForm(SeenForm):
    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(initial=self._read(campaign), **kwargs)
        widgets: dict[str, Any] = {
            "publicity": forms.RadioSelect,
            "how_to_join": forms.Textarea({"rows": 2}),
        }
        self.fields |= forms.fields_for_model(Campaign, SETTINGS, widgets=widgets)
        self.watch(campaign, self._read)

    @staticmethod
    def _read(campaign: Campaign) -> dict[str, Any]:
        return {name: getattr(campaign, name) for name in SETTINGS}


class WordsForm(SeenForm):
    headline = LineField(
        label=_("Headline"),
        max_length=120,
        required=False,
        help_text=_("Leave it empty, and the best result of the issue is the headline."),
    )
    words = forms.CharField(
        label=_("A word from the masters"),
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text=_("Every side reads it, and so does the public. Give no secret away."),
    )

    def __init__(self, issue: Issue, **kwargs: Any) -> None:
        # What was written for a turn that was then rolled back is offered again.
        earlier = issue.campaign.issues.filter(number=issue.number).exclude(words="", headline="")
        draft = issue if issue.pk else earlier.last() or issue
        super().__init__(initial={"headline": draft.headline, "words": draft.words}, **kwargs)

        def read(campaign: Campaign) -> object:
            found = issues.numbered(campaign, issue.number)
            return found and (found.turn_id, found.headline, found.words)

        self.watch(issue.campaign, read)


class AwardForm(SeenForm):
    to = forms.ChoiceField(label=pgettext_lazy("an award", "To"))
    title = LineField(
        label=pgettext_lazy("an honour", "Title"),
        max_length=60,
        required=False,
        help_text=_("Such as “Best painted army”. It stands beside the name in the standings."),
    )
    points = forms.IntegerField(
        label=pgettext_lazy("of score", "Points"),
        min_value=-MOST_AWARDED,
        max_value=MOST_AWARDED,
        required=False,
        help_text=_("Below zero takes points away. Only a side's points count towards victory."),
    )
    reason = reason_field()

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        sides = {f"side-{side.key}": side for side in campaign.sides.all()}
        people = {person.key(campaign): person for person in people_of(campaign)}
        self.candidates: dict[str, Side | Person] = {**sides, **people}
        choices = [
            ("", "—"),
            (gettext("Sides"), [(key, str(side)) for key, side in sides.items()]),
            (gettext("Players"), [(key, str(person)) for key, person in people.items()]),
        ]
        offer(self.fields["to"], choices)
        self.fields["reason"].help_text = gettext("It is shown with the award, in public too.")
        # So that a second tap, or a second master, does not give the same award twice.
        self.watch(campaign, lambda fresh: [award.given_at for award in awards_of(fresh)])

    def clean_to(self) -> Side | Person:
        return self.candidates[self.cleaned_data["to"]]

    def clean_points(self) -> int:
        return self.cleaned_data["points"] or 0
