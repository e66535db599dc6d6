"""A battle's report."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.battles.kinds import DataForm
from campaign.battles.models import Battle
from campaign.core.forms import offer
from campaign.invasions import judging, wording
from campaign.invasions.position import InvasionReport
from campaign.rules import codec
from campaign.rules.invasion import Outcome


class OutcomeForm(DataForm):
    """All that a game of a series reports."""

    outcome = forms.ChoiceField(label=_("How did it end?"), widget=forms.RadioSelect)

    def __init__(self, battle: Battle, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        ladder, names = judging.terms_of(battle).ladder, judging.names_of(battle)
        choices = [(each.value, wording.outcome_text(ladder, each, names)) for each in Outcome]
        offer(self.fields["outcome"], choices)

    def value(self) -> Any:
        return codec.dump(InvasionReport(outcome=Outcome(self.cleaned_data["outcome"])))


class ReportForm(OutcomeForm):
    minutes = forms.IntegerField(label=_("Minutes played"), min_value=1, max_value=1440)
    crossings_taken = forms.TypedChoiceField(
        label=_("Did the invader take the crossings and passes?"),
        required=False,
        choices=[(True, _("Yes")), (False, _("No"))],
        coerce=lambda answer: answer == "True",
        empty_value=None,
        widget=forms.RadioSelect,
        help_text=wording.RULES["I2"],
    )
    breach = forms.CharField(
        label=_("A breach of conduct, if you allege one"),
        required=False,
        max_length=1000,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text=_("A master then rules on the battle."),
    )

    def __init__(self, battle: Battle, **kwargs: Any) -> None:
        super().__init__(battle, **kwargs)
        terms = judging.terms_of(battle)
        self.fields["minutes"].help_text = gettext(
            "The limit is %(minutes)s minutes. A win claimed past it goes to a master."
        ) % {"minutes": terms.ladder.minutes}
        if not terms.has_crossings:
            del self.fields["crossings_taken"]

    def clean(self) -> None:
        is_won = self.cleaned_data.get("outcome") == Outcome.INVADER
        if is_won and self.cleaned_data.get("crossings_taken", True) is None:
            self.add_error("crossings_taken", gettext("The invader's win depends on this."))

    def value(self) -> Any:
        given = self.cleaned_data
        report = InvasionReport(
            outcome=Outcome(given["outcome"]), minutes=given["minutes"], breach=given["breach"]
        )
        if report.outcome == Outcome.INVADER:
            report = replace(report, crossings_taken=given.get("crossings_taken", True))
        return codec.dump(report)
