"""How a house rule is declared: as a field of a frozen dataclass, made by `house_rule`.

Its scenario key comes from the declaration here, and its form field, log line and rulebook
entry in `campaign.core.house_rules`. All words are `gettext_noop` texts.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from types import NoneType
from typing import Annotated, Any, ClassVar, TypeVar, cast, get_args

from pydantic import Field, PlainValidator, Strict, create_model
from pydantic_core import to_jsonable_python

from campaign.rules.schema import MAX_NUMBER, Flag, Model

T = TypeVar("T")

FORM_MOST = 1_000_000


class Kind:
    """The values that a house rule may take. Subclass it for a new sort of value."""

    tells_default: ClassVar[bool] = True  # in the form's help text

    def key_type(self, annotation: Any) -> Any:
        """The pydantic type of the scenario key, given the type of the dataclass's field."""
        return annotation


@dataclass(frozen=True, kw_only=True)
class Number(Kind):
    """A whole number. `form_most` stops a slip in the form, and a scenario may exceed it."""

    least: int = 1
    most: int = MAX_NUMBER
    form_most: int = FORM_MOST
    stepper: bool = False
    empty: str = ""  # shown for None, where "none" would mislead

    def key_type(self, annotation: Any) -> Any:
        number = Annotated[int, Strict(), Field(ge=self.least, le=self.most)]
        return number | None if NoneType in get_args(annotation) else number


@dataclass(frozen=True)
class Numbers(Kind):
    """The whole numbers of one `Model`. `labels` is by their paths, such as `hills.defence`."""

    labels: Mapping[str, str]
    form_most: int = FORM_MOST
    unit: str = ""


class YesOrNo(Kind):
    def key_type(self, annotation: Any) -> Any:
        return Flag


@dataclass(frozen=True)
class OneOf(Kind):
    """One value of the field's Literal or enum. `labels` gives each one's words."""

    labels: Mapping[Any, str]


@dataclass(frozen=True)
class AnyOf(Kind):
    """A tuple of any number of such values."""

    labels: Mapping[Any, str]


@dataclass(frozen=True)
class FreeText(Kind):
    longest: int
    tells_default = False

    def key_type(self, annotation: Any) -> Any:
        return Annotated[str, Field(max_length=self.longest)]


@dataclass(frozen=True, kw_only=True)
class HouseRule:
    name: str = ""
    annotation: Any = None
    default: Any
    kind: Kind
    label: str
    help: str
    rule: str
    group: str
    listed: bool
    replaces_text: bool
    applies: Callable[[Any], object] | None = None


def house_rule(
    default: T,
    kind: Kind,
    label: str,
    help: str,
    *,
    rule: str = "",
    group: str = "",
    listed: bool = True,
    replaces_text: bool = False,
    applies: Callable[[Any], object] | None = None,
) -> T:
    """Declare a house rule. The form shows it under the heading `group`, in declared order.

    The rulebook lists it under the paragraph `rule`, unless `listed` is false because that
    paragraph gives the value itself. With `replaces_text`, the paragraph's text is true of the
    default only, and is left out otherwise. `applies` is given the rules that hold this one:
    where it says no, the form and the rulebook leave the rule out.
    """
    declaration = HouseRule(
        default=default,
        kind=kind,
        label=label,
        help=help,
        rule=rule,
        group=group,
        listed=listed,
        replaces_text=replaces_text,
        applies=applies,
    )
    return field(default=default, metadata={"house_rule": declaration})


def included(rules_type: type[T], **placement: str) -> T:
    """Hold another class's house rules in one field. Their keys stand beside the holder's own.

    `placement` gives all of them another `rule` or `group`.
    """
    return field(default_factory=rules_type, metadata={"included": placement})


def declared(rules_type: Any) -> Mapping[str, HouseRule]:
    """A class's house rules by name, with those that it includes."""
    found = {}
    for each in fields(rules_type):
        if "included" in each.metadata:
            for name, rule in declared(each.type).items():
                found[name] = replace(rule, **each.metadata["included"])
        else:
            rule = each.metadata["house_rule"]
            found[each.name] = replace(rule, name=each.name, annotation=each.type)
    return found


def values_of(rules: Any) -> dict[str, Any]:
    """Each house rule's value, by name."""
    values: dict[str, Any] = {}
    for each in fields(rules):
        value = getattr(rules, each.name)
        values |= values_of(value) if "included" in each.metadata else {each.name: value}
    return values


def idle(rules: Any) -> set[str]:
    """The names of the house rules that the others' values leave with nothing to do."""
    names = set()
    for each in fields(rules):
        if "included" in each.metadata:
            names |= idle(getattr(rules, each.name))
        elif (applies := each.metadata["house_rule"].applies) and not applies(rules):
            names.add(each.name)
    return names


def to_keys(rules: Any) -> dict[str, Any]:
    """The rules as the JSON data of a scenario's `rules`."""
    keys: dict[str, Any] = to_jsonable_python(values_of(rules))
    return keys


def changed_keys(rules: Any) -> dict[str, Any]:
    """`to_keys` without the rules that are at their defaults."""
    defaults = to_keys(type(rules)())
    return {name: value for name, value in to_keys(rules).items() if value != defaults[name]}


def from_keys(rules_type: type[T], keys: object) -> T:
    """Check a scenario's `rules` and build the rules. A bad key raises a ValidationError."""
    values = _keys_model(cast(Any, rules_type)).model_validate(keys)
    return _build(rules_type, dict(values))


def scenario_keys(rules_type: type) -> PlainValidator:
    """For a scenario's model: `rules: Annotated[Rules, scenario_keys(Rules)]`."""
    return PlainValidator(lambda keys: from_keys(rules_type, keys))


@cache
def _keys_model(rules_type: Any) -> type[Model]:
    keys: dict[str, Any] = {
        name: (rule.kind.key_type(rule.annotation), rule.default)
        for name, rule in declared(rules_type).items()
    }
    return create_model("RulesEntry", __base__=Model, **keys)


def _build(rules_type: type[T], values: Mapping[str, Any]) -> T:
    own = {
        each.name: _build(cast(type, each.type), values)
        if "included" in each.metadata
        else values[each.name]
        for each in fields(cast(Any, rules_type))
    }
    return rules_type(**own)
