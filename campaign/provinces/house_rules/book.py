"""The rulebook: each rule, and under it what this campaign has set for it."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from campaign.core.models import Campaign
from campaign.core.registry import Panel
from campaign.invasions.position import HouseRules
from campaign.invasions.rulebook import ladder_rules
from campaign.map.models import Race, Unit
from campaign.map.world import settings_of
from campaign.provinces.battles import wording
from campaign.provinces.house_rules.form import HouseRulesForm, spell, values_of
from campaign.provinces.rule_texts import RULES, RuleText, number_of
from campaign.rules import provinces as rules
from campaign.rules.provinces.scenario import RulesEntry


def _span(first: int, last: int) -> tuple[str, ...]:
    return tuple(f"P{number}" for number in range(first, last + 1))


CHAPTERS = (
    (_("Armies and their worth"), _span(1, 4)),
    (_("Giving orders"), _span(5, 8)),
    (_("Marching and attacking"), _span(9, 13)),
    (_("Scouts and ambushes"), _span(14, 19)),
    (_("Fighting a battle"), (*_span(20, 28), "carry_over", "dice")),
    (_("After the battle"), _span(29, 37)),
    (_("Income, fog and the end"), (*_span(38, 41), "I15")),
)

# Fields of the house rules' form or of Campaign, by the rule that they bear on.
SETTINGS = {
    "P5": ("resolve_when_ready",),
    "P8": ("army_value_cap",),
    "P13": ("head_on",),
    "P22": ("neutrals",),
    "P23": ("meeting_deployment",),
    "P24": ("approve_reports",),
    "P27": ("crossing",),
    "P28": ("accept_proposals",),
    "carry_over": ("overdue",),
    "P32": ("loser_reserve",),
    "P36": ("wounded_kinds",),
    "P38": ("minimum_income",),
    "P39": ("fog",),
    "P40": ("relay_at_once",),
    "P41": ("provinces_to_win", "last_turn"),
    "I15": ("garrisons", "garrison_holds", "capital_fortress", "max_repeats"),
}
# Rules whose text holds only while their setting is at its default.
REPLACED_WHEN_CHANGED = ("P13", "P39")


@dataclass(frozen=True)
class Setting:
    label: str
    value: str
    default: str

    @property
    def is_changed(self) -> bool:
        return self.value != self.default


@dataclass(frozen=True)
class Paragraph:
    key: str
    number: str
    rule: RuleText
    settings: list[Setting]


def rulebook(campaign: Campaign) -> Panel:
    house = settings_of(campaign)
    settings, table = _settings(campaign, house), house.province_rules().table
    has_invasions = campaign.provinces.filter(invasion=True).exists()
    left_out = () if has_invasions else ("I15",)
    chapters = [
        (title, [_paragraph(key, settings) for key in keys if key not in left_out])
        for title, keys in CHAPTERS
    ]
    shown = [s for _title, paragraphs in chapters for each in paragraphs for s in each.settings]
    context = {
        "chapters": chapters,
        "changes": [setting for setting in shown if setting.is_changed],
        "table": [
            (wording.column_text(table, index), list(wording.cells_of(column).values()))
            for index, column in enumerate(table)
        ],
        "results": [wording.result_name(result) for result in rules.Result],
        "table_is_changed": table != rules.Rules().table,
        "ladder": ladder_rules(HouseRules(ladder=house.rules())) if has_invasions else None,
        "lists": _unit_lists(campaign),
    }
    return Panel("provinces/_rulebook.html", context)


def _paragraph(key: str, settings: dict[str, Setting]) -> Paragraph:
    own = [settings[name] for name in SETTINGS.get(key, ())]
    is_replaced = key in REPLACED_WHEN_CHANGED and own[0].is_changed
    return Paragraph(key, number_of(key), RuleText() if is_replaced else RULES[key], own)


def _settings(campaign: Campaign, house: RulesEntry) -> dict[str, Setting]:
    names = [name for each in SETTINGS.values() for name in each]
    fields = forms.fields_for_model(Campaign, names) | HouseRulesForm.base_fields
    values = forms.model_to_dict(campaign, names) | values_of(house)
    defaults = forms.model_to_dict(Campaign(), names) | values_of(RulesEntry())
    return {
        name: Setting(
            capfirst(str(field.label)), spell(field, values[name]), spell(field, defaults[name])
        )
        for name, field in fields.items()
        if name in names
    }


def _unit_lists(campaign: Campaign) -> list[dict[str, Any]]:
    units = list(Unit.objects.filter(campaign=campaign))
    lists = [
        {"race": race, "units": [unit for unit in units if unit.race_id == (race and race.pk)]}
        for race in (*Race.objects.filter(campaign=campaign), None)
    ]
    return [each for each in lists if each["race"] or each["units"]]
