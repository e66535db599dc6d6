"""What sides and masters ask for between battles."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import DeadlineForm, SeenForm, SeenReasonForm, offer, reason_field
from campaign.core.models import Campaign, Side
from campaign.invasions import league, wording
from campaign.invasions.house_rules import garrisons_field
from campaign.invasions.models import Battlefield, Invasion
from campaign.map.models import Province
from campaign.map.models.land import TERRAINS
from campaign.rules.invasion import Status


def terrain_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Its land"),
        required=False,
        choices=[("", pgettext_lazy("terrain", "Any")), *TERRAINS],
        help_text=_("A map that does not suit it is warned of."),
    )


def place_field() -> forms.CharField:
    return forms.CharField(label=_("The province fought for"), max_length=80)


class MapForm(SeenForm):
    battlefield = forms.ModelChoiceField(
        Battlefield.objects.none(),
        to_field_name="key",
        error_messages={
            "required": _("Choose one of the maps."),
            "invalid_choice": _("That map is not in the campaign's list."),
        },
    )

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer(self.fields["battlefield"], campaign.battlefields.all())


class GarrisonsForm(SeenForm):
    garrisons = garrisons_field()

    def __init__(self, invasion: Invasion, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.watch(invasion, _garrisons_of)


def _garrisons_of(invasion: Invasion) -> object:
    position = invasion.position
    return position.proposal, position.garrisons_agreed, position.ladder.rules.garrisons


class SettleGarrisonsForm(GarrisonsForm):
    reason = reason_field()


class RefugeForm(SeenForm):
    province = forms.ChoiceField(label=_("Province"), required=False)

    def __init__(self, invasion: Invasion, side: Side, **kwargs: Any) -> None:
        super().__init__(initial={"province": invasion.refuges.get(side.key, "")}, **kwargs)
        refuges = [(province.key, province.name) for province in league.refuges(invasion, side)]
        offer(self.fields["province"], [("", _("As the rules choose")), *refuges])
        self.fields["province"].error_messages["invalid_choice"] = league.no_refuge_text()
        self.watch(invasion, lambda invasion: invasion.refuges.get(side.key, ""))


class ExtendForm(DeadlineForm):
    def __init__(self, invasion: Invasion, **kwargs: Any) -> None:
        super().__init__(initial={"until": invasion.due_at}, **kwargs)
        self.watch(invasion, lambda invasion: (invasion.step_key, invasion.due_at))


class CallingOffForm(SeenReasonForm):
    """For an act that calls off the open battle. It is refused if more has been played since."""

    def __init__(self, invasion: Invasion, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.watch(invasion, _play_of)


def _play_of(invasion: Invasion) -> object:
    battle = invasion.current_battle()
    return invasion.step_key, battle and (battle.status, battle.revision)


class EndForm(CallingOffForm):
    status = forms.ChoiceField(
        label=_("How does it end?"),
        choices=[(s.value, words) for s, words in wording.STATUSES.items() if s != Status.RUNNING],
        initial=Status.ABANDONED.value,
        widget=forms.RadioSelect,
    )
    field_order = ["status", "reason"]


def _province_field(label: str, provinces: Iterable[Province]) -> forms.ChoiceField:
    choices = [(province.key, f"{province} ({province.owner})") for province in provinces]
    return forms.ChoiceField(label=label, choices=[("", "—"), *choices])


class OpeningForm(forms.Form):
    """On a map the province says who defends; with none the master names the place."""

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.is_on_a_map = campaign.provinces.exists()
        self.fields["invader"] = self._side_field(campaign, gettext("Who invades"))
        if self.is_on_a_map:
            provinces = league.open_provinces(campaign)
            self.fields["province"] = _province_field(gettext("The province fought for"), provinces)
        else:
            self.fields["defender"] = self._side_field(campaign, gettext("Who defends"))
            self.fields |= {"place": place_field(), "terrain": terrain_field()}
        self.fields["reason"] = reason_field(required=False)

    @staticmethod
    def _side_field(campaign: Campaign, label: str) -> "forms.ModelChoiceField[Side]":
        return forms.ModelChoiceField(campaign.sides.all(), to_field_name="key", label=label)


class ProvinceForm(forms.Form):
    """Picks a province. The action, not the form, says why one cannot be invaded."""

    province = forms.CharField(max_length=100, required=False)
