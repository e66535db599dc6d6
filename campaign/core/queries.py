from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast

from django.db.models import QuerySet

P = ParamSpec("P")
Rows = TypeVar("Rows", bound=QuerySet[Any, Any])

QUERIES_KEPT = 256


def built_once(build: Callable[P, Rows]) -> Callable[P, Rows]:
    """For a query of every page, which takes longer to build than to run. It keeps no rows.

    The query must depend on nothing but the arguments, which must be ids or other plain values.
    """
    kept = lru_cache(QUERIES_KEPT)(cast(Any, build))
    return lambda *args, **kwargs: cast(Rows, kept(*args, **kwargs).all())
