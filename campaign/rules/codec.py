"""The rules' frozen values to plain JSON data and back."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(value: object, kind: Any = None) -> Any:
    """A value as JSON data. Give `kind` for a container, such as `dict[str, Order]`."""
    return _adapter(kind or type(value)).dump_python(value, mode="json")


def load(kind: type[T], data: object) -> T:
    value: T = _adapter(kind).validate_python(data)
    return value
