"""An invasion campaign's house rules: the ladder's, and the site's own, which no scenario sets."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.house_rules import HouseRulesForm, field_of, field_of_kind, in_words
from campaign.core.models import Campaign
from campaign.invasions import wording
from campaign.rules import codec
from campaign.rules.house_rules import Kind, Number, YesOrNo, declared, house_rule, included
from campaign.rules.invasion import LINE, Rules
from campaign.rules.invasion.house_rules import GARRISONS, GarrisonStages
from campaign.rules.score import ScoreFor, score_for_rule
from campaign.ui.widgets import DateInput


class LastDay(Kind):
    tells_default = False


# The headings of the form.
WINNING = gettext_noop("How an invasion is won")
ON_THE_MAP = gettext_noop("On the map")
SCORE = gettext_noop("The league's score")
SHARING = gettext_noop("Public page")


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """What an invasion campaign keeps in `Campaign.rules`. Each invasion opens with a copy."""

    ends_on: date | None = house_rule(
        None,
        LastDay(),
        gettext_noop("Last day"),
        gettext_noop("The side that then leads the standings wins. With none, a master ends it."),
    )
    choice_hours: int = house_rule(
        48,
        Number(most=720),
        gettext_noop("hours for a choice"),
        gettext_noop("A map, a counterattack or the garrisons. A missed choice takes its default."),
        applies=lambda house: not house.ladder.series,
    )
    battle_days: int = house_rule(
        7,
        Number(most=90),
        gettext_noop("days for a battle"),
        gettext_noop("A battle that is not reported by then goes to a master."),
    )
    team_size: int = house_rule(
        1,
        Number(most=8),
        gettext_noop("players a side"),
        gettext_noop("How many are drawn for each battle."),
    )
    pacts: bool = house_rule(
        True,
        YesOrNo(),
        gettext_noop("Sides may make pacts"),
        gettext_noop("A truce or an alliance bars invasions between its two sides."),
    )
    ladder: Rules = included(Rules, group=WINNING)
    claims_a_week: int | None = house_rule(
        None,
        Number(form_most=99),
        gettext_noop("Claims a week"),
        gettext_noop(
            "So many of a side's wins each week, friendlies included, claim an unowned province. "
            "Leave it empty, and such land stays free."
        ),
        group=ON_THE_MAP,
    )
    far_challenges: bool = house_rule(
        False,
        YesOrNo(),
        gettext_noop("Reach past busy neighbours"),
        gettext_noop("A side with no free neighbour may invade any side that is free."),
        group=ON_THE_MAP,
    )
    score_for: ScoreFor = score_for_rule(group=SCORE)
    score_to_win: int | None = house_rule(
        None,
        Number(),
        gettext_noop("Score to win"),
        gettext_noop("The league ends as soon as a side has this much."),
        group=SCORE,
    )
    is_public: bool = house_rule(
        False,
        YesOrNo(),
        gettext_noop("public tracker"),
        gettext_noop("Anyone with the link sees the results and the players' names."),
        group=SHARING,
        listed=False,
    )


def rules_of(campaign: Campaign) -> HouseRules:
    return codec.load(HouseRules, campaign.rules)


class InvasionRulesForm(HouseRulesForm[HouseRules]):
    template_name = "invasions/_rules_form.html"

    def __init__(self, campaign: Campaign, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(rules_of(campaign), data)
        self.running = campaign.invasions.running()

    def clean_ends_on(self) -> date | None:
        day: date | None = self.cleaned_data["ends_on"]
        if day and day < timezone.localdate() and day != self.current.ends_on:
            raise forms.ValidationError(_("That day has passed."))
        return day


class GarrisonsField(forms.TypedMultipleChoiceField):
    def validate(self, value: Any) -> None:
        if not len(set(value)) == len(value) == GARRISONS:
            raise forms.ValidationError(_("Choose exactly three stages."))
        super().validate(value)


def garrisons_field() -> forms.Field:
    return field_of(declared(HouseRules)["garrisons"])


@field_of_kind.register
def _garrisons_field(kind: GarrisonStages, default: Any, value: Any) -> forms.Field:
    return GarrisonsField(
        coerce=int,
        choices=lambda: [(stage, wording.stage_text(stage)) for stage in LINE[:-1]],
        widget=forms.CheckboxSelectMultiple,
    )


@in_words.register
def _garrisons_in_words(kind: GarrisonStages, stages: tuple[int, ...]) -> str:
    return wording.stages_text(stages)


@field_of_kind.register
def _last_day_field(kind: LastDay, default: Any, value: Any) -> forms.Field:
    latest = MaxValueValidator(date(2999, 12, 31))
    return forms.DateField(required=False, widget=DateInput, validators=[latest])


@in_words.register
def _last_day_in_words(kind: LastDay, day: date | None) -> str:
    return in_words(Kind(), day and date_format(day))
