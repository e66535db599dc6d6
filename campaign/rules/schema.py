"""The parts that scenario formats are declared with, and errors that say what and where."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    Strict,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from campaign.rules.errors import RuleError, gettext_noop

MAX_ID = 100
MAX_NAME = 200
MAX_PROVINCES = 2_000  # of a campaign; a replay may have more
MAX_NUMBER = 10**9

_FLAGS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)

_KEYS = gettext_noop("Expected a set of keys.")
_LIST = gettext_noop("Expected a list.")
_WHOLE = gettext_noop("Expected a whole number.")
_NUMBER = gettext_noop("Expected a number.")
_FLAG = gettext_noop("Expected true or false.")
_CHOICE = gettext_noop("Expected one of: %(expected)s.")
_PROBLEMS = {
    "missing": gettext_noop("This is required."),
    "extra_forbidden": gettext_noop("There is no such key."),
    "string_type": gettext_noop("Expected a text."),
    "string_too_short": gettext_noop("This must not be empty."),
    "string_too_long": gettext_noop("Too long: the most characters allowed is %(max_length)s."),
    "string_pattern_mismatch": gettext_noop("Expected a text of the form %(pattern)s."),
    "too_short": gettext_noop("Too few items: the least is %(min_length)s."),
    "too_long": gettext_noop("Too many items: the most is %(max_length)s."),
    "greater_than": gettext_noop("This must be more than %(gt)s."),
    "greater_than_equal": gettext_noop("This must be at least %(ge)s."),
    "less_than": gettext_noop("This must be less than %(lt)s."),
    "less_than_equal": gettext_noop("This must be at most %(le)s."),
    **dict.fromkeys(("model_type", "dict_type"), _KEYS),
    **dict.fromkeys(("list_type", "tuple_type"), _LIST),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), _NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _FLAG),
    **dict.fromkeys(("enum", "literal_error"), _CHOICE),
}


class Invalid(RuleError, ValueError):
    """A RuleError for a model's validator to raise. `parse` adds where it happened."""


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return getattr(value, "text", str(value)) if isinstance(value, int | float) else value


def _as_flag(value: object) -> object:
    return _FLAGS.get(value.lower(), value) if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_as_text)]
Id = Annotated[str, StringConstraints(min_length=1, max_length=MAX_ID), BeforeValidator(_as_text)]
Name = Annotated[str, StringConstraints(max_length=MAX_NAME), BeforeValidator(_as_text)]
Flag = Annotated[bool, Strict(), BeforeValidator(_as_flag)]
Whole = Annotated[int, Strict(), Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Strict(), Field(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Strict(), Field(ge=1, le=MAX_NUMBER)]


class Model(BaseModel):
    """The base of scenario models. Unknown keys are errors; a key left empty takes its default."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty(cls, data: object) -> object:
        if not isinstance(data, dict):
            return {} if data is None else data
        return {k: v for k, v in data.items() if v is not None or not cls._has_default(k)}

    @classmethod
    def _has_default(cls, key: str) -> bool:
        return any(
            (field.alias or name) == key and NoneType not in get_args(field.annotation)
            for name, field in cls.model_fields.items()
        )


M = TypeVar("M", bound=BaseModel)


def parse(model: type[M], document: object) -> M:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing; the misspelling says more.
        first = min(error.errors(), key=lambda detail: detail["type"] == "missing")
        raise at(first["loc"], _problem(first)) from None


def _problem(detail: ErrorDetails) -> RuleError:
    context: dict[str, Any] = detail.get("ctx", {})
    if isinstance(cause := context.get("error"), RuleError):
        return cause
    if "expected" in context:
        context["expected"] = context["expected"].replace("' or '", ", ").replace("'", "")
    if _PROBLEMS.get(detail["type"]) in (_WHOLE, _NUMBER) and _is_quoted_number(detail["input"]):
        text = gettext_noop("Write the number %(number)s without quotation marks.")
        return RuleError(text, number=detail["input"])
    if detail["type"] in _PROBLEMS:
        return RuleError(_PROBLEMS[detail["type"]], **context)
    return RuleError(gettext_noop("This is not valid: %(why)s."), why=cause or detail["msg"])


def _is_quoted_number(value: object) -> bool:
    """Whether this text would have been read as a number, had it stood bare."""
    return isinstance(value, str) and bool(re.fullmatch(r"-?(0|[1-9]\d{0,17})(\.\d+)?", value))


def at(path: Collection[str | int], problem: RuleError) -> RuleError:
    """Say where a problem is. Numbers are list indexes, and are shown counted from 1."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)
    where = "".join(steps).removeprefix(".")
    text = gettext_noop("%(where)s: %(problem)s")
    return RuleError(text, where=where, problem=problem) if path else problem


@contextmanager
def located(*path: str | int) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise at(path, error) from None


def require(key: str, known: Collection[str], *path: str | int) -> None:
    """Check that the id at `path` refers to something that the scenario defines."""
    if key not in known:
        raise at(path, RuleError(gettext_noop("“%(key)s” is not defined."), key=key))
