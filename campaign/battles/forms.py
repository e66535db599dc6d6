from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.battles.actions.assigning import eligible_players
from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle, Party
from campaign.core.forms import (
    LONGEST_REASON,
    LineField,
    MomentField,
    SeenForm,
    SeenReasonForm,
    offer,
    reason_field,
)
from campaign.core.models import Membership
from campaign.core.publicity import readers_text


class RevisionForm(SeenForm):
    """Says which revision of the reports its sender had before him."""

    def __init__(self, battle: Battle, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.battle = battle
        self.initial["seen"] = battle.revision


class StoryForm(RevisionForm):
    story = forms.CharField(
        label=_("The story, in a few words"),
        required=False,
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 1}),
    )

    def __init__(self, battle: Battle, *args: Any, **kwargs: Any) -> None:
        super().__init__(battle, *args, **kwargs)
        self.fields["story"].help_text = readers_text(battle.campaign)


class MastersStoryForm(StoryForm):
    reason = reason_field()

    def __init__(self, battle: Battle, *args: Any, **kwargs: Any) -> None:
        super().__init__(battle, *args, **kwargs)
        self.fields["reason"].help_text = _("Goes into the log, and the players are told it.")


class DisputeForm(RevisionForm):
    objection = forms.CharField(
        label=_("What is wrong?"),
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=_("Your opponent and the masters will read this."),
    )


class ResultForm(RevisionForm):
    """Offers the verdicts of the battle's kind."""

    result = forms.TypedChoiceField(
        label=_("Result"), coerce=int, empty_value=None, widget=forms.RadioSelect
    )

    def __init__(self, battle: Battle, *args: Any, **kwargs: Any) -> None:
        super().__init__(battle, *args, **kwargs)
        self.verdicts = kind_of(battle).verdicts(battle)
        choices = [(index, words) for index, (_verdict, words) in enumerate(self.verdicts)]
        offer(self.fields["result"], choices)

    def verdict(self) -> Any:
        index = self.cleaned_data["result"]
        return None if index is None else self.verdicts[index][0]


class ConfirmForm(ResultForm):
    def __init__(self, battle: Battle, *args: Any, **kwargs: Any) -> None:
        super().__init__(battle, *args, **kwargs)
        result = self.fields["result"]
        result.required, result.label = False, _("Propose a result")
        result.help_text = _("If you both propose the same, a master need only accept it.")


class VerdictForm(ResultForm):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=LONGEST_REASON,
        required=False,
        help_text=_("The players will see it. It is needed unless the rules ask for a verdict."),
    )


class PlayersField(forms.ModelMultipleChoiceField[Membership]):
    def label_from_instance(self, seat: Membership) -> str:
        return seat.name_with_side


class ReassignForm(SeenReasonForm):
    players = PlayersField(
        Membership.objects.none(), label=_("Players"), widget=forms.CheckboxSelectMultiple
    )
    field_order = ["players", "reason"]

    def __init__(self, party: Party, **kwargs: Any) -> None:
        super().__init__(initial={"players": party.active_players}, **kwargs)
        eligible = Membership.objects.active().filter(
            pk__in=[s.pk for s in eligible_players(party)]
        )
        offer(self.fields["players"], eligible)
        self.watch(party, lambda party: sorted(seat.pk for seat in party.active_players))


class MeetingForm(SeenForm):
    at = MomentField(label=_("When"))
    place = LineField(label=_("Where"), max_length=120)


class GuestForm(SeenForm):
    name = LineField(
        label=_("The guest's name"),
        required=False,
        max_length=80,
        help_text=_("Leave it empty if you play yourself."),
    )


class NoteForm(forms.Form):
    body = forms.CharField(
        label=_("Message to your opponent"),
        max_length=1000,
        widget=forms.Textarea({"rows": 2}),
        help_text=_(
            "For arranging the game. Both sides and the masters can read it; deals go by letter."
        ),
    )


class ClubNightForm(forms.Form):
    tables = forms.IntegerField(
        label=_("Tables at the club"),
        min_value=1,
        max_value=999,
        required=False,
        help_text=_("Leave it empty if there are enough."),
    )
    places = forms.BooleanField(
        label=_("Name the places"),
        required=False,
        help_text=_("Whoever sees the sheet then learns where the armies are."),
    )
