from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.battles.forms import ResultForm
from campaign.battles.models import Battle
from campaign.core.forms import ReasonForm, SeenForm, offer
from campaign.core.models import Campaign
from campaign.history.actions.rewinding import stage_key


class ToldReasonForm(SeenForm, ReasonForm):
    """A master's form with a reason that the players are shown."""

    def __init__(self, seen: str, **kwargs: Any) -> None:
        super().__init__(initial={"seen": seen}, **kwargs)
        self.fields["reason"].help_text = _("Goes into the log, and the players are told it.")


class RollBackForm(ToldReasonForm):
    number = forms.TypedChoiceField(label=_("Go back to the start of"), coerce=int)
    understood = forms.BooleanField(
        label=_("I know that everyone has seen every secret, and cannot unsee it")
    )
    field_order = ["number", "reason", "understood"]

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(stage_key(campaign), **kwargs)
        turns = campaign.turns.standing().order_by("-number")
        offer(self.fields["number"], [(t.number, str(t)) for t in turns])
        if not campaign.has_ended:
            del self.fields["understood"]


def amendments_of(battle: Battle) -> list[str]:
    """The revisions of a battle's amendments. All masters work on one draft."""
    return sorted(battle.amendments.values_list("revision", flat=True))


class AmendedVerdictForm(ResultForm):
    def __init__(self, battle: Battle, **kwargs: Any) -> None:
        super().__init__(battle, **kwargs)
        self.auto_id = "verdict-%s"  # the page has another form with `seen`
        self.watch(battle, amendments_of)
        self.verdicts.insert(0, (None, gettext("No verdict: the report decides")))
        choices = [(index, words) for index, (_verdict, words) in enumerate(self.verdicts)]
        offer(self.fields["result"], choices)
        given = [verdict for verdict, _words in self.verdicts]
        self.initial["result"] = given.index(battle.verdict) if battle.verdict in given else 0
