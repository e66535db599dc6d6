from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.battles.kinds import DataForm
from campaign.battles.models import Battle, Party
from campaign.core.forms import SeenReasonForm
from campaign.core.refusals import explain
from campaign.map.facts import map_facts_of
from campaign.provinces.battles.records import briefing_of, half_of
from campaign.provinces.battles.roster import Listed, roster_of
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.errors import RuleError
from campaign.ui.widgets import Segmented, Stepper

ENDS = {
    rules.End.FIELD: pgettext_lazy("regiment", "On the field"),
    rules.End.MELEE: pgettext_lazy("regiment", "In melee"),
    rules.End.RESERVE: pgettext_lazy("regiment", "In reserve"),
    rules.End.LEFT: pgettext_lazy("regiment", "Left the table"),
}


def _figures(regiment: Listed, label: str, most: int, **options: Any) -> forms.IntegerField:
    too_many = gettext("%(regiment)s: at most %(most)s.") % {
        "regiment": regiment.name,
        "most": most,
    }
    return forms.IntegerField(
        label=label,
        min_value=0,
        max_value=most,
        widget=Stepper,
        error_messages={"max_value": too_many.replace("%", "%%")},
        **options,
    )


def after_draw_field(*, withdraws: bool) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("After a Draw"),
        choices=[("stay", _("Stay")), ("withdraw", _("Withdraw"))],
        initial="withdraw" if withdraws else "stay",
        widget=Segmented,
    )


def refuge_field(party: Party, refuges: Iterable[str], chosen: str | None) -> forms.ChoiceField:
    names = map_facts_of(party.battle.campaign).province_names
    return forms.ChoiceField(
        label=_("Retreat to"),
        choices=[("", _("As the rules say")), *((key, names[key]) for key in refuges)],
        required=False,
        initial=chosen,
    )


class AmbushForm(DataForm):
    template_name = "provinces/_ambush_form.html"

    def __init__(self, party: Party, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.roster = roster_of(party)
        for index, regiment in enumerate(self.roster):
            count = regiment.troop.count
            label = gettext("%(regiment)s, of %(count)s") % {
                "regiment": regiment.name,
                "count": count,
            }
            self.fields[f"figures{index}"] = _figures(regiment, label, count, initial=count)

    def value(self) -> dict[str, int]:
        return {r.key: self.cleaned_data[f"figures{index}"] for index, r in enumerate(self.roster)}


class HalfForm(DataForm):
    template_name = "provinces/_half_form.html"

    def __init__(self, party: Party, draft: rules.Half, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.roster = roster_of(party)
        for index, regiment in enumerate(self.roster):
            self._ask_about(index, regiment, draft.of(regiment.key))
        self._ask_for_choices(party, draft)

    def _ask_about(self, index: int, regiment: Listed, draft: rules.RegimentReport) -> None:
        turns = [
            (turn, gettext("on battle turn %(turn)s") % {"turn": turn})
            for turn in range(1, rules.BATTLE_TURNS + 1)
        ]
        self.fields |= {
            f"fallen{index}": _figures(
                regiment, gettext("Fell"), regiment.troop.count, initial=draft.fallen
            ),
            f"end{index}": forms.ChoiceField(
                label=_("How it ended"), choices=list(ENDS.items()), initial=draft.end
            ),
            f"left{index}": forms.TypedChoiceField(
                label=_("When it left"),
                choices=[("", _("When?")), *turns],
                coerce=int,
                empty_value=None,
                required=False,
                initial=draft.left,
            ),
            f"panic{index}": forms.BooleanField(
                label=_("in panic"), required=False, initial=draft.panic
            ),
        }

    def _ask_for_choices(self, party: Party, draft: rules.Half) -> None:
        briefing = briefing_of(party)
        if briefing.crossing:
            questions = {
                "any": _("A regiment of ours reached the defender's half"),
                "every": _("Every regiment of ours reached the defender's half"),
            }
            self.fields["crossed"] = forms.BooleanField(
                label=questions[briefing.crossing], required=False, initial=draft.crossed
            )
        if briefing.refuges:
            self.fields["after_draw"] = after_draw_field(withdraws=draft.withdraw)
        if len(briefing.refuges) > 1:
            self.fields["refuge"] = refuge_field(party, briefing.refuges, draft.refuge)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"regiment": regiment}
            | {name: self[f"{name}{index}"] for name in ("fallen", "end", "left", "panic")}
            for index, regiment in enumerate(self.roster)
        ]

    def choices(self) -> list[forms.BoundField]:
        return [self[name] for name in ("crossed", "after_draw", "refuge") if name in self.fields]

    def clean(self) -> None:
        for index, regiment in enumerate(self.roster):
            if not any(self.has_error(f"{name}{index}") for name in ("fallen", "end", "left")):
                try:
                    rules.check_regiment(regiment.name, regiment.troop, self._regiment(index))
                except RuleError as error:
                    self.add_error(f"end{index}", explain(error))

    def _regiment(self, index: int) -> rules.RegimentReport:
        data = self.cleaned_data
        end = rules.End(data[f"end{index}"])
        has_left = end == rules.End.LEFT
        return rules.RegimentReport(
            fallen=data[f"fallen{index}"],
            end=end,
            left=data[f"left{index}"] if has_left else None,
            panic=has_left and data[f"panic{index}"],
        )

    def value(self) -> Any:
        half = rules.Half(
            regiments={r.key: self._regiment(index) for index, r in enumerate(self.roster)},
            crossed=self.cleaned_data.get("crossed", True),
            withdraw=self.cleaned_data.get("after_draw") == "withdraw",
            refuge=self.cleaned_data.get("refuge") or None,
        )
        return codec.dump(half)


class OpponentsHalfForm(HalfForm):
    """Only what was seen at the table. The opponent's armies and refuges are his secret."""

    def _ask_for_choices(self, party: Party, draft: rules.Half) -> None:
        self.roster = [replace(regiment, army="") for regiment in self.roster]
        if crossing := briefing_of(party).crossing:
            questions = {
                "any": _("A regiment of his reached our half"),
                "every": _("Every regiment of his reached our half"),
            }
            self.fields["crossed"] = forms.BooleanField(
                label=questions[crossing], required=False, initial=draft.crossed
            )


def _wounded_of(battle: Battle) -> object:
    return battle.revision, sorted(battle.wounded.values_list("regiment", "count"))


class WoundedForm(SeenReasonForm):
    """A field for each regiment. One that has not reported yet may have lost any number."""

    def __init__(self, battle: Battle, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        given = {row.regiment: row.count for row in battle.wounded.all()}
        self.regiments: dict[str, str] = {}
        for party in battle.parties.all():
            for regiment in roster_of(party):
                fallen = half_of(party).of(regiment.key).fallen
                most = regiment.troop.count if party.report is None else fallen
                if most:
                    self._ask_about(party, regiment, most, given.get(regiment.key))
        self.order_fields([*self.regiments, "reason"])
        self.watch(battle, _wounded_of)

    def _ask_about(self, party: Party, regiment: Listed, most: int, given: int | None) -> None:
        name = f"wounded-{rules.new_key(regiment.key)}"
        label = gettext("%(regiment)s, of %(count)s") % {"regiment": regiment.name, "count": most}
        self.regiments[name] = regiment.key
        self.fields[name] = _figures(
            regiment, f"{party}: {label}", most, required=False, initial=given
        )

    def numbers(self) -> dict[str, int]:
        typed = {key: self.cleaned_data[name] for name, key in self.regiments.items()}
        return {key: number for key, number in typed.items() if number is not None}
