from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.core.forms import SeenReasonForm, offer
from campaign.core.models import Campaign, Side
from campaign.diplomacy import limits
from campaign.diplomacy.forms import WordsField
from campaign.diplomacy.models import MOST_TURNS, PactKind


class TermsForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Pact"), choices=PactKind.choices, initial=PactKind.TRUCE, widget=forms.RadioSelect
    )
    turns = forms.IntegerField(
        label=_("For how many turns"),
        min_value=1,
        max_value=MOST_TURNS,
        required=False,
        help_text=_("Leave it empty for a pact with no end."),
    )

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if campaign.turn is None:
            del self.fields["turns"]


class OfferForm(TermsForm):
    to = forms.ModelChoiceField(
        Side.objects.none(), label=pgettext_lazy("addressees", "To"), to_field_name="key"
    )
    body = WordsField(
        label=_("A few words, if you wish"),
        max_length=limits.LETTER_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, campaign: Campaign, side: Side, **kwargs: Any) -> None:
        super().__init__(campaign, **kwargs)
        offer(self.fields["to"], campaign.sides.filter(is_out=False).exclude(pk=side.pk))


class DecreeForm(TermsForm, SeenReasonForm):
    side = forms.ModelChoiceField(Side.objects.none(), label=_("One side"), to_field_name="key")
    other = forms.ModelChoiceField(
        Side.objects.none(), label=_("The other side"), to_field_name="key"
    )
    is_fixed = forms.BooleanField(
        label=_("The sides cannot denounce or replace it"), required=False
    )
    field_order = ["side", "other", "kind", "turns", "is_fixed", "reason"]

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(campaign, **kwargs)
        for name in ("side", "other"):
            offer(self.fields[name], campaign.sides.filter(is_out=False))
