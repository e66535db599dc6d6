"""The board's editor, and a squad's entry."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import new_key
from campaign.core.forms import SeenForm, offer, reason_field
from campaign.core.models import Campaign
from campaign.grid.cells import cell_name, parse_cell
from campaign.grid.models import ranks
from campaign.grid.storage import rules_of
from campaign.rules.grid import Cell, Rank, Soldier, Squad
from campaign.rules.grid.schema import MAX_SIZE
from campaign.rules.grid.terms import MAX_MORALE, MIN_MORALE
from campaign.rules.terrain import Terrain
from campaign.ui.widgets import Segmented, Stepper

MOST_SOLDIERS = 200
MOST_VIRTUAL = 100_000
_AS_TYPED = ("name", "officer_name", "standard", "bearer_name", "virtual", "morale")
TERRAINS = {
    Terrain.PLAINS: pgettext_lazy("a cell's ground", "Plains"),
    Terrain.FOREST: pgettext_lazy("a cell's ground", "Forest"),
    Terrain.HILLS: pgettext_lazy("a cell's ground", "Hills"),
    Terrain.MOUNTAINS: pgettext_lazy("a cell's ground", "Mountains"),
    Terrain.RIVER: pgettext_lazy("a cell's ground", "River"),
    Terrain.MARSH: pgettext_lazy("a cell's ground", "Marsh"),
    Terrain.DESERT: pgettext_lazy("a cell's ground", "Desert"),
    Terrain.TUNDRA: pgettext_lazy("a cell's ground", "Tundra"),
}


class CellField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"size": 6, "autocapitalize": "characters", "data-cell": True})
        super().__init__(label=_("Cell"), max_length=8, widget=widget, **kwargs)

    def clean(self, value: Any) -> Cell:
        cell = parse_cell(super().clean(value))
        if cell is None:
            raise ValidationError(gettext("Name a cell by its column and row, like C4."))
        return cell


def side_choices(campaign: Campaign) -> list[tuple[str, str]]:
    return list(campaign.sides.values_list("key", "name"))


class FortForm(SeenForm):
    owner = forms.ChoiceField(label=_("The fortification's owner"), required=False)
    name = forms.CharField(label=_("The fortification's name"), max_length=200, required=False)

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer(self.fields["owner"], [("", gettext("No owner")), *side_choices(campaign)])


class StandingFortForm(FortForm):
    reason = reason_field(required=False)


class ClearingForm(SeenForm):
    reason = reason_field(required=False)


class PaintForm(FortForm):
    tool = forms.ChoiceField(
        choices=[(tool, tool) for tool in ("squad", "fort", "block", "clear", *TERRAINS)]
    )
    cell = CellField(help_text=_("Tap the board, or type a cell here."))


class SizeForm(SeenForm):
    width = forms.IntegerField(label=_("Columns"), min_value=1, max_value=MAX_SIZE, widget=Stepper)
    height = forms.IntegerField(label=_("Rows"), min_value=1, max_value=MAX_SIZE, widget=Stepper)


class SoldiersInput(forms.Widget):
    """A squad's soldiers, as any number of rows with a name and hits."""

    template_name = "grid/_soldiers.html"
    use_fieldset = True

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[tuple[str, str]]:
        return list(zip(data.getlist(f"{name}-name"), data.getlist(f"{name}-hits"), strict=False))

    def format_value(self, value: Any) -> Any:
        return value


class SoldiersField(forms.Field):
    def __init__(self, max_hits: int) -> None:
        super().__init__(
            label=capfirst(_("soldiers")),
            help_text=_("A name, if he has one, and his hits."),
            required=False,
            widget=SoldiersInput({"max": max_hits}),
        )
        self.name, self.hits = forms.CharField(max_length=200, required=False), forms.IntegerField()

    def clean(self, value: Any) -> tuple[Soldier, ...]:
        if len(value) > MOST_SOLDIERS:
            text = gettext("Too many soldiers: the limit is %(most)s.")
            raise ValidationError(text % {"most": MOST_SOLDIERS})
        return tuple(Soldier(self.hits.clean(hits), self.name.clean(name)) for name, hits in value)


class ReinforcementsForm(forms.Form):
    """A new squad, with only the fields that it cannot do without."""

    side = forms.ChoiceField(label=capfirst(_("side")), widget=Segmented)
    cell = CellField(help_text=_("Tap the board, or type a cell here."))
    rank = forms.ChoiceField(
        label=capfirst(_("officer")), required=False, initial=Rank.SERGEANT.value, widget=Segmented
    )

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.campaign = campaign
        sides = side_choices(campaign)
        offer(self.fields["side"], sides)
        self.fields["side"].initial = next((key for key, name in sides), None)
        offer(self.fields["rank"], [("", gettext("No officer")), *ranks()])

    def squad(self) -> Squad:
        data = self.cleaned_data
        return Squad(
            id=new_key(),
            side=data["side"],
            at=data["cell"],
            rank=Rank(data["rank"]) if data["rank"] else None,
            soldiers=(Soldier(rules_of(self.campaign).max_hits),),
            name=gettext("Squad %(number)s") % {"number": self.campaign.squads.count() + 1},
        )


class SquadForm(ReinforcementsForm, SeenForm):
    name = forms.CharField(label=_("The squad's name"), max_length=200)
    player: Any = forms.ModelChoiceField(
        None, label=capfirst(_("led by")), required=False, empty_label=_("Any player of its side")
    )
    officer_name = forms.CharField(
        label=capfirst(_("the officer's name")), max_length=200, required=False
    )
    bearer_name = forms.CharField(
        label=capfirst(_("the standard-bearer's name")), max_length=200, required=False
    )
    standard = forms.BooleanField(label=_("Has a standard-bearer"), required=False, initial=True)
    virtual = forms.IntegerField(
        label=capfirst(_("virtual fighters")),
        help_text=_(
            "Virtual fighters are the rank and file: just a number, with no names or hits."
        ),
        min_value=0,
        max_value=MOST_VIRTUAL,
        initial=0,
        widget=Stepper,
    )
    morale = forms.IntegerField(
        label=capfirst(_("morale")),
        min_value=MIN_MORALE,
        max_value=MAX_MORALE,
        initial=0,
        widget=Stepper,
    )
    reason = reason_field(required=False)

    def __init__(self, campaign: Campaign, old: Squad | None, **kwargs: Any) -> None:
        super().__init__(campaign, **kwargs)
        self.old, max_hits = old, rules_of(campaign).max_hits
        self.fields["soldiers"] = SoldiersField(max_hits)
        player: Any = self.fields["player"]
        player.queryset = campaign.seats.active().filter(side__isnull=False)
        player.label_from_instance = lambda seat: seat.name_with_side
        self.initial["soldiers"] = [("", max_hits)]
        if old:
            self.fields["side"].disabled = True
            self.initial.update(_initial(old))
        if not campaign.is_under_way:
            del self.fields["reason"]
        people = ["rank", "officer_name", "standard", "bearer_name", "soldiers"]
        self.order_fields(["name", "side", "cell", "player", *people])

    def squad(self) -> Squad:
        new = super().squad()
        entered = {name: self.cleaned_data[name] for name in (*_AS_TYPED, "soldiers")}
        return replace(self.old or new, at=new.at, rank=new.rank, **entered)


def _initial(squad: Squad) -> dict[str, Any]:
    return {name: getattr(squad, name) for name in (*_AS_TYPED, "side")} | {
        "cell": cell_name(squad.at),
        "rank": squad.rank or "",
        "soldiers": [(soldier.name, soldier.hits) for soldier in squad.soldiers],
    }
