"""The rules' frozen values to plain JSON data and back."""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object, kind: Any = None) -> Any:
    """Give `kind` for a container, such as `dict[str, Order]`."""
    return _adapter(kind or type(value)).dump_python(value, mode="json")


def load(kind: type[T], data: object) -> T:
    value: T = _adapter(cast("Any", kind)).validate_python(data)
    return value
