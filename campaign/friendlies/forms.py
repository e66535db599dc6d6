from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.battles.forms import StoryForm
from campaign.battles.kinds import DataForm
from campaign.core.forms import offer
from campaign.core.models import Membership
from campaign.core.publicity import readers_text
from campaign.friendlies.pairing import players_of


class OpponentField(forms.ModelChoiceField[Membership]):
    def label_from_instance(self, seat: Membership) -> str:
        return seat.name_with_side


class ChallengeForm(forms.Form):
    opponent = OpponentField(Membership.objects.none(), label=_("Opponent"), to_field_name="key")

    def __init__(self, seat: Membership, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer(self.fields["opponent"], players_of(seat.campaign).exclude(pk=seat.pk))


class RecordForm(ChallengeForm):
    outcome = forms.ChoiceField(
        label=_("Result"),
        choices=[("won", _("I won")), ("drew", _("We drew")), ("lost", _("I lost"))],
        widget=forms.RadioSelect,
    )
    story = StoryForm.base_fields["story"]

    def __init__(self, seat: Membership, **kwargs: Any) -> None:
        super().__init__(seat, **kwargs)
        self.fields["story"].help_text = readers_text(seat.campaign)


class ScoreForm(DataForm):
    result = forms.TypedChoiceField(label=_("Result"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, results: list[tuple[Any, str]], draft: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.scores = [score for score, _words in results]
        offer(self.fields["result"], enumerate(words for _score, words in results))
        if draft in self.scores:
            self.initial["result"] = self.scores.index(draft)

    def value(self) -> Any:
        return self.scores[self.cleaned_data["result"]]
