"""The house rules as a form. Each field is named as in a scenario's `rules`."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.core.models import Campaign
from campaign.core.rulesets import RulesForm
from campaign.invasions.forms.terms import GarrisonsField
from campaign.map.world import settings_of
from campaign.provinces.house_rules.table import HIGHEST, TableField
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.provinces.scenario import RulesEntry


def _one_of(label: StrOrPromise, help_text: StrOrPromise, **choices: StrOrPromise) -> forms.Field:
    return forms.ChoiceField(
        label=label, help_text=help_text, choices=list(choices.items()), widget=forms.RadioSelect
    )


def _number(label: StrOrPromise, help_text: StrOrPromise, least: int = 1) -> forms.Field:
    return forms.IntegerField(
        label=label, help_text=help_text, required=False, min_value=least, max_value=HIGHEST
    )


class HouseRulesForm(RulesForm):
    template_name = "provinces/_rules_form.html"

    fog = _one_of(
        _("Fog of war"),
        _("How much of the map a side sees."),
        full=_("Only its own surroundings"),
        owners=_("Every province's owner, but not the armies"),
        none=_("Everything but orders"),
    )
    head_on = _one_of(
        _("Armies that attack each other"),
        _("What happens when two attacks cross one border."),
        **{"battle": _("They meet in battle"), "pass": _("They pass each other by")},
    )

    table = TableField(
        label=_("Result table"),
        help_text=_(
            "The greatest differences in losses that are still a Draw and a Victory; beyond is a "
            "Rout. With both empty, the masters decide. Clear a row to remove it. The original's "
            "example allows a Draw up to 60 at 751–1000, where its table has 40."
        ),
    )
    crossing = _one_of(
        _("To win, an attacker must bring into the enemy's half"),
        _("The original can be read either way."),
        any=_("At least one regiment"),
        every=_("Every regiment"),
    )
    meeting_deployment = forms.CharField(
        label=_("Deployment in a meeting engagement"),
        help_text=_("The original gives none. What you write here goes into the briefing."),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
    )
    loser_reserve = _one_of(
        _("The loser's reserve"),
        _("What a Victory does to regiments that never came onto the table."),
        lost=_("It is destroyed"),
        retreats=_("It retreats with the rest"),
    )
    wounded_kinds = forms.MultipleChoiceField(
        label=_("Who may be only wounded"),
        help_text=_("The fallen of these kinds roll for recovery."),
        required=False,
        choices=[
            (rules.UnitKind.WARRIOR.value, pgettext_lazy("kinds of unit", "Warriors")),
            (rules.UnitKind.HERO.value, pgettext_lazy("kinds of unit", "Heroes")),
            (rules.UnitKind.MONSTER.value, pgettext_lazy("kinds of unit", "Monsters")),
        ],
        widget=forms.CheckboxSelectMultiple,
    )

    provinces_to_win = _number(_("Provinces to win"), _("The war ends once a side owns this many."))
    last_turn = _number(_("Last turn"), _("The war ends after it, and most provinces wins."))

    army_value_cap = _number(
        _("Cap on an army's value"), _("No purchase or regrouping may take an army past it.")
    )
    minimum_income = _number(
        _("Minimum income"), _("A side that is still in the war gets at least this a turn."), 0
    )

    garrisons = GarrisonsField()
    garrison_holds = _number(
        _("Times a garrison must hold"), _("After that many, the invasion goes on.")
    )
    capital_fortress = forms.BooleanField(
        label=_("The capital counts as a fortress"),
        help_text=_("An assault on it has a fortress's shorter time limit."),
        required=False,
    )
    max_repeats = _number(
        _("Most replays of one map"), _("One more in a row abandons the invasion."), 0
    )

    GROUPS = (
        (_("On the map"), ("fog", "head_on")),
        (
            _("In battle"),
            ("table", "crossing", "meeting_deployment", "loser_reserve", "wounded_kinds"),
        ),
        (_("The end of the war"), ("provinces_to_win", "last_turn")),
        (_("Against a runaway leader"), ("army_value_cap", "minimum_income")),
        (
            _("Where a province falls only to an invasion"),
            ("garrisons", "garrison_holds", "capital_fortress", "max_repeats"),
        ),
    )

    def __init__(self, data: Mapping[str, Any] | None, settings: RulesEntry) -> None:
        super().__init__(data, initial=values_of(settings))
        for name, default in values_of(RulesEntry()).items():
            field = self.fields[name]
            if name not in ("table", "meeting_deployment"):
                usual = gettext("Default: %(value)s.") % {"value": spell(field, default)}
                field.help_text = f"{field.help_text} {usual}"

    def groups(self) -> list[tuple[StrOrPromise, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in self.GROUPS]

    def rules(self) -> dict[str, Any]:
        """Only what differs from the default. An empty number means the default."""
        defaults = values_of(RulesEntry())
        changed = {
            name: value
            for name, value in self.cleaned_data.items()
            if value is not None and value != defaults[name]
        }
        return RulesEntry.model_validate(changed).model_dump(mode="json", exclude_unset=True)


def rules_form(campaign: Campaign, data: Mapping[str, Any] | None) -> HouseRulesForm:
    return HouseRulesForm(data, settings_of(campaign))


def values_of(settings: RulesEntry) -> dict[str, Any]:
    """The settings as the form's fields hold them."""
    return settings.model_dump(mode="json") | {
        "table": [codec.dump(column) for column in settings.province_rules().table],
        "garrisons": sorted(settings.garrisons),
        "wounded_kinds": [kind.value for kind in rules.UnitKind if kind in settings.wounded_kinds],
    }


def spell(field: forms.Field, value: Any) -> str:
    """A field's value in words."""
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if value in (None, "", []):
        return str(pgettext_lazy("a setting's value", "none"))
    if isinstance(field, GarrisonsField) or not isinstance(field, forms.ChoiceField):
        return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    labels: dict[Any, Any] = dict(field.choices)  # type: ignore[arg-type]
    chosen = (str(labels[key]) for key in (value if isinstance(value, list) else [value]))
    return ", ".join(label[:1].lower() + label[1:] for label in chosen)
