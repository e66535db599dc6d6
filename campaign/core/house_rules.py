"""A declared house rule as a form field, a line of the log and an entry of the rulebook.

See `campaign.rules.house_rules` for the declaration. An app that has a kind of its own registers
the kind's field with `field_of_kind`, and its words with `in_words`.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce, singledispatch
from operator import attrgetter, getitem
from typing import Any, Generic, TypeVar

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy, pgettext

from campaign.core.folds import Fold, folds_of
from campaign.core.refusals import shown_on
from campaign.rules import codec
from campaign.rules.house_rules import (
    AnyOf,
    FreeText,
    HouseRule,
    Kind,
    Number,
    Numbers,
    OneOf,
    YesOrNo,
    declared,
    from_keys,
    idle,
    to_keys,
    values_of,
)
from campaign.ui.widgets import Stepper

Rules = TypeVar("Rules")


def field_of(rule: HouseRule, value: Any = None) -> forms.Field:
    """The form field of a house rule that now has this value."""
    field = field_of_kind(rule.kind, rule.default, value)
    field.label, field.help_text = capfirst(gettext_lazy(rule.label)), gettext_lazy(rule.help)
    return field


@singledispatch
def field_of_kind(kind: Kind, default: Any, value: Any) -> forms.Field:
    raise NotImplementedError(f"{type(kind).__name__} has no form field")


@field_of_kind.register
def _number_field(kind: Number, default: int | None, value: int | None) -> forms.Field:
    return forms.IntegerField(
        min_value=kind.least,
        # A scenario may have set more than the form offers, and saving must not refuse that.
        max_value=max(min(kind.most, kind.form_most), value or 0),
        required=bool(default),
        widget=Stepper if kind.stepper else None,
    )


class _Boxes(forms.MultiWidget):
    template_name = "core/_numbers.html"

    def __init__(self, kind: Numbers, boxes: Mapping[str, forms.Widget]) -> None:
        super().__init__(dict(boxes))
        self.kind = kind

    def decompress(self, value: Any) -> list[int]:
        return [reduce(getitem, path.split("."), value) for path in self.kind.labels]

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        boxes = super().get_context(name, value, attrs)["widget"]["subwidgets"]
        return {"boxes": list(zip(map(gettext, self.kind.labels.values()), boxes, strict=True))}


@field_of_kind.register
def _numbers_field(kind: Numbers, default: Any, value: Any) -> forms.Field:
    return _NumbersField(kind, value or default)


class _NumbersField(forms.MultiValueField):
    """A box for each number. One that is left empty goes back to its default."""

    def __init__(self, kind: Numbers, value: Any) -> None:
        boxes = {
            path: forms.IntegerField(
                min_value=0, max_value=max(kind.form_most, attrgetter(path)(value))
            )
            for path in kind.labels
        }
        widget = _Boxes(kind, {path: box.widget for path, box in boxes.items()})
        super().__init__(list(boxes.values()), widget=widget, required=False)
        self.paths = list(boxes)

    def compress(self, data_list: list[int | None]) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        for path, number in zip(self.paths, data_list, strict=False):
            *outer, name = path.split(".")
            reduce(lambda held, key: held.setdefault(key, {}), outer, keys)[name] = number
        return keys


@field_of_kind.register
def _yes_or_no_field(kind: YesOrNo, default: bool, value: bool) -> forms.Field:
    return forms.BooleanField(required=False)


@field_of_kind.register
def _one_of_field(kind: OneOf, default: str, value: str) -> forms.Field:
    return forms.ChoiceField(choices=_choices(kind), widget=forms.RadioSelect)


@field_of_kind.register
def _any_of_field(kind: AnyOf, default: Any, value: Any) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(choices=_choices(kind), required=False, widget=widget)


@field_of_kind.register
def _text_field(kind: FreeText, default: str, value: str) -> forms.Field:
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(max_length=kind.longest, required=False, widget=widget)


def _choices(kind: OneOf | AnyOf) -> list[tuple[str, str]]:
    return [(str(key), gettext(label)) for key, label in kind.labels.items()]


@singledispatch
def in_words(kind: Kind, value: Any) -> str:
    """A house rule's value, worded to follow its label and a colon."""
    return pgettext("a setting's value", "none") if value in (None, "") else str(value)


@in_words.register
def _number_in_words(kind: Number, value: int | None) -> str:
    return kind.empty if value is None and kind.empty else in_words(Kind(), value)


@in_words.register
def _numbers_in_words(kind: Numbers, value: Any) -> str:
    numbers = (
        f"{lower_first(gettext(label))} {number}{kind.unit}"
        for path, label in kind.labels.items()
        if (number := attrgetter(path)(value))
    )
    return in_words(Kind(), ", ".join(numbers))


@in_words.register
def _yes_or_no_in_words(kind: YesOrNo, value: bool) -> str:
    return gettext("yes") if value else gettext("no")


@in_words.register
def _one_of_in_words(kind: OneOf, value: str) -> str:
    return lower_first(gettext(kind.labels[value]))


@in_words.register
def _any_of_in_words(kind: AnyOf, value: tuple[str, ...]) -> str:
    chosen = (lower_first(gettext(label)) for key, label in kind.labels.items() if key in value)
    return in_words(Kind(), ", ".join(chosen))


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


@dataclass(frozen=True)
class Setting:
    """An entry of the rulebook, in the reader's words."""

    name: str
    label: str
    value: str
    default: str
    replaces_text: bool = False

    @property
    def is_changed(self) -> bool:
        return self.value != self.default


def settings_by_rule(rules: Any) -> defaultdict[str, list[Setting]]:
    """The rulebook's entries, by the number of the paragraph that each goes under."""
    settings, values, left_out = defaultdict(list), values_of(rules), idle(rules)
    for name, rule in declared(type(rules)).items():
        if rule.listed and name not in left_out:
            value, default = in_words(rule.kind, values[name]), in_words(rule.kind, rule.default)
            label = capfirst(gettext(rule.label))
            settings[rule.rule].append(Setting(name, label, value, default, rule.replaces_text))
    return settings


class HouseRulesForm(forms.Form, Generic[Rules]):
    """A field for each house rule that the class of `current` declares, if it applies."""

    template_name = "core/_folds.html"

    def __init__(self, current: Rules, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, initial=to_keys(current))
        self.current = self.chosen = current
        self.declared = declared(type(current))
        self.defaults = {name: rule.default for name, rule in self.declared.items()}
        self._hints: dict[str, Any] = {}
        self._unused_groups: set[str] = set()
        left_out = idle(current)
        for name, value in values_of(current).items():
            if name in left_out:
                continue
            rule = self.declared[name]
            self.fields[name] = field = field_of(rule, value)
            self._hints[name] = field.help_text
            if rule.kind.tells_default:
                usual = gettext("In the base rules: %(value)s.") % {
                    "value": in_words(rule.kind, rule.default)
                }
                field.help_text = f"{field.help_text} {usual}"

    def start_from(self, title: str, keys: Mapping[str, Any]) -> None:
        """Take a starting point's rules as the defaults, and give them in the hints."""
        values = values_of(from_keys(type(self.current), keys))
        for name in keys.keys() & self.fields.keys():
            self.defaults[name] = values[name]
            kind, field = self.declared[name].kind, self.fields[name]
            if kind.tells_default:
                hint = gettext("In “%(starting_point)s”: %(value)s.") % {
                    "starting_point": title,
                    "value": in_words(kind, values[name]),
                }
                field.help_text = f"{self._hints[name]} {hint}"
        for group in self._unused_groups:
            self.leave_out(group)

    def keep_only(self, *names: str) -> None:
        """Ask about these rules alone. The others stay as they are."""
        self.fields = {name: self.fields[name] for name in names if name in self.fields}

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        groups = defaultdict(list)
        for name in self.fields:
            groups[self.declared[name].group].append(self[name])
        return [(title and gettext(title), fields) for title, fields in groups.items()]

    def folds(self) -> list[Fold]:
        return folds_of(self, self.groups(), self.is_changed)

    def is_changed(self, name: str) -> bool:
        """Whether the campaign has this rule at other than its default."""
        kind, default = self.declared[name].kind, self.defaults[name]
        return in_words(kind, values_of(self.current)[name]) != in_words(kind, default)

    def leave_out(self, group: str) -> None:
        """Drop the fields under this heading, unless the campaign has changed one of them."""
        self._unused_groups.add(group)
        names = [name for name in self.fields if self.declared[name].group == group]
        if not any(map(self.is_changed, names)):
            for name in names:
                del self.fields[name]

    def clean(self) -> None:
        if not self.errors:
            with shown_on(self):  # the class may refuse values that do not go together
                self.chosen = from_keys(type(self.current), {**self.initial, **self.cleaned_data})

    def rules(self) -> dict[str, Any]:
        """What to store in `Campaign.rules`."""
        stored: dict[str, Any] = codec.dump(self.chosen)
        return stored

    def changes(self) -> Iterator[str]:
        """A line for the log about each rule that the form has changed."""
        before, after = values_of(self.current), values_of(self.chosen)
        for name, rule in self.declared.items():
            old, new = in_words(rule.kind, before[name]), in_words(rule.kind, after[name])
            if old != new:
                yield f"{self[name].label}: {old} → {new}"
