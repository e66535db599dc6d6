"""What a province war adds to the map editor: income, invasion marks and armies."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import F, QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy, pgettext_lazy

from campaign.core.models import Campaign
from campaign.map.drawing import Banner, Marker, MarkerKind, Overlay
from campaign.map.models import Army
from campaign.provinces.wizard import armies
from campaign.setup import canvas
from campaign.setup.actions.editing import Edit
from campaign.setup.forms.editor import MARKS, MarkTap, Tap

# The army tool offers every army of a side, and this many kinds of neutrals.
_MOST_MODELS = 12


class IncomeTap(Tap):
    redraws = False
    income = forms.IntegerField(label=gettext_lazy("Income"), min_value=0, max_value=1_000_000)


class ScoreTap(Tap):
    redraws = False
    score = forms.IntegerField(
        label=pgettext_lazy("of a province", "Score"), min_value=0, max_value=1_000_000
    )


class MarkOrInvasionTap(MarkTap):
    mark = forms.ChoiceField(choices=[(name, name) for name in (*MARKS, "invasion")])


class ArmyTap(Tap):
    redraws = False
    army = forms.CharField(required=False)

    def act(self, edit: Edit, key: str, **values: Any) -> None:
        if values["army"]:
            armies.copy(edit, values["army"], key)
        else:
            armies.clear(edit, key)


TAPS: dict[str, type[Tap]] = {
    "income": IncomeTap,
    "score": ScoreTap,
    "mark": MarkOrInvasionTap,
    "army": ArmyTap,
}


def armies_of(campaign: Campaign) -> QuerySet[Army]:
    """The armies on the map, each with its `value`."""
    worth = F("regiments__count") * F("regiments__unit__cost") + F("regiments__items")
    armies = campaign.armies.filter(on_map=True).annotate(
        value=Coalesce(Sum(worth), 0) + F("points")
    )
    return armies.select_related("side", "province").defer("province__shape").order_by("pk")


def armies_to_copy(campaign: Campaign) -> list[Army]:
    standing = list(armies_of(campaign))
    neutrals = {(army.name, vars(army)["value"]): army for army in standing if army.side is None}
    return [*list(neutrals.values())[:_MOST_MODELS], *(army for army in standing if army.side)]


def overlay_of(campaign: Campaign) -> Overlay:
    invasions = campaign.provinces.order_by().filter(invasion=True).values_list("key", flat=True)
    return replace(
        canvas.overlay_of(campaign),
        banners=[
            Banner(
                province=army.province.key,
                side=army.side.key if army.side else None,
                name=str(army),
                value=vars(army)["value"],
                hidden=army.hidden,
            )
            for army in armies_of(campaign)
        ],
        markers=[Marker(province=key, kind=MarkerKind.INVASION) for key in invasions],
    )
