"""A whole battle's report: the winner, and what each squad lost."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.battles.kinds import DataForm
from campaign.rules import codec
from campaign.rules.grid import GridReport, Losses, Squad, State
from campaign.ui.widgets import Segmented, Stepper

DRAW = "draw"
_MOST_BUTTONS = 5


def _named(label: str, name: str) -> str:
    return f"{label} ({name})" if name else label


class ReportForm(DataForm):
    """`field` holds one battle and its squads. Fields go by number, since a key is any text."""

    template_name = "grid/_report_form.html"

    def __init__(self, field: State, draft: GridReport | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.field, self.parties = field, field.battles[0].parties
        self.squads = [s for side in self.parties for s in field.fighters(field.battles[0], side)]
        self.winners = {"0": self.parties[0], DRAW: None, "1": self.parties[1]}
        self.fields["winner"] = forms.ChoiceField(
            label=_("Who won?"),
            choices=[
                (value, field.sides[side].name if side else _("Draw"))
                for value, side in self.winners.items()
            ],
            initial=draft and next((v for v, s in self.winners.items() if s == draft.winner), None),
            widget=Segmented,
        )
        for n, squad in enumerate(self.squads):
            self._ask_about(n, squad, (draft or GridReport()).losses.get(squad.id, Losses()))

    def _ask_about(self, n: int, squad: Squad, lost: Losses) -> None:
        if squad.rank:
            self.fields[f"{n}-officer"] = forms.BooleanField(
                label=_named(_("The officer fell"), squad.officer_name),
                required=False,
                initial=lost.officer,
            )
        if squad.standard:
            self.fields[f"{n}-standard"] = forms.BooleanField(
                label=_named(_("The standard-bearer fell"), squad.bearer_name),
                required=False,
                initial=lost.standard,
            )
        left = dict(enumerate(lost.soldiers or ()))
        for index, soldier in enumerate(squad.soldiers):
            name = soldier.name or _("Soldier") + f" {index + 1}"
            self.fields[f"{n}-hits-{index}"] = forms.TypedChoiceField(
                label=_("%(soldier)s: hits left") % {"soldier": name},
                choices=[(hits, str(hits)) for hits in range(soldier.hits + 1)],
                coerce=int,
                initial=min(left.get(index, soldier.hits), soldier.hits),
                widget=Segmented if soldier.hits <= _MOST_BUTTONS else forms.Select,
            )
        if squad.virtual:
            self.fields[f"{n}-virtual"] = forms.IntegerField(
                label=_("Virtual fighters lost, of %(count)s") % {"count": squad.virtual},
                min_value=0,
                max_value=squad.virtual,
                initial=lost.virtual,
                widget=Stepper,
            )

    def groups(self) -> list[dict[str, Any]]:
        return [
            {
                "name": squad.name or squad.id,
                "side": self.field.sides[squad.side],
                "fields": [self[name] for name in self.fields if name.startswith(f"{n}-")],
            }
            for n, squad in enumerate(self.squads)
        ]

    def value(self) -> Any:
        losses = {squad.id: self._losses(n, squad) for n, squad in enumerate(self.squads)}
        return codec.dump(GridReport(self.winners[self.cleaned_data["winner"]], losses))

    def _losses(self, n: int, squad: Squad) -> Losses:
        data = self.cleaned_data
        hits = tuple(data[f"{n}-hits-{index}"] for index in range(len(squad.soldiers)))
        return Losses(
            officer=data.get(f"{n}-officer", False),
            standard=data.get(f"{n}-standard", False),
            soldiers=None if hits == tuple(one.hits for one in squad.soldiers) else hits,
            virtual=data.get(f"{n}-virtual", 0),
        )
