from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.battles.kinds import kind_of
from campaign.core.forms import DeadlineForm, MomentField, ReasonForm, SeenForm, offer
from campaign.core.models import Campaign, Side, Turn
from campaign.turns.actions.mastering import phase_key


class PhaseForm(SeenForm):
    """Names the phase that its sender had before him."""

    def __init__(self, turn: Turn, **kwargs: Any) -> None:
        super().__init__(initial={"seen": phase_key(turn), "until": turn.deadline}, **kwargs)


class ResolveForm(PhaseForm, ReasonForm):
    unplayed = forms.ChoiceField(
        label=_("A battle with no report"),
        choices=[(each, each.label) for each in (Campaign.Overdue.CARRY, Campaign.Overdue.DICE)],
        widget=forms.RadioSelect,
    )
    field_order = ["unplayed", "reason"]

    def __init__(self, turn: Turn, **kwargs: Any) -> None:
        super().__init__(turn, **kwargs)
        lapsing = _("%(place)s (called off if carried over)")
        unplayed = [
            each.place if kind_of(each).may_wait(each) else lapsing % {"place": each.place}
            for each in turn.battles.open().with_parties()
            if not each.has_reports
        ]
        if unplayed:
            self.fields["unplayed"].help_text = ", ".join(unplayed)
        else:
            del self.fields["unplayed"]


class ExtendForm(DeadlineForm):
    def __init__(self, turn: Turn, **kwargs: Any) -> None:
        super().__init__(initial={"until": turn.deadline}, **kwargs)
        self.watch(turn, lambda turn: (phase_key(turn), turn.deadline))


class PauseForm(ReasonForm):
    until = MomentField(
        label=_("End of the pause"),
        required=False,
        help_text=_("The campaign then goes on by itself. With no date, you are reminded weekly."),
    )
    field_order = ["until", "reason"]


class EndForm(ReasonForm):
    winners = forms.ModelMultipleChoiceField(
        Side.objects.none(), label=_("Winners"), required=False, widget=forms.CheckboxSelectMultiple
    )
    field_order = ["winners", "reason"]

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer(self.fields["winners"], campaign.sides.all())
