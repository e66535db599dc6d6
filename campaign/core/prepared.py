"""Queries whose SQL is written once. Django takes longer to build most than the database to run."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import cache, wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


def prepared(build: "Callable[Arguments, QuerySet[Any, Row]]") -> Callable[Arguments, list[Row]]:
    """Turns a function that builds a queryset into one that fetches its rows.

    `build` runs once, on blanks, so it may only hand its arguments to lookups. Each is an id or a
    text, or for `__in` a collection of them. No result is kept: every call asks the database.
    """

    @cache
    def statement(vendor: str) -> _Statement:
        untyped: Callable[..., QuerySet[Any]] = build
        blanks = [_Blank(position) for position in range(len(signature(build).parameters))]
        made = _Statement(untyped(*blanks))
        if not all(blank in made.parameters for blank in blanks):
            raise TypeError(f"{build.__name__} must hand each of its arguments to a lookup.")
        return made

    @wraps(build)
    def fetch(*arguments: Any) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        return statement(database.vendor).fetch(database, arguments)

    return fetch  # type: ignore[return-value]


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


def only(rows: Sequence[Row], model: Any) -> Row:
    """Like `get`, for a query by a unique key."""
    if not rows:
        raise model.DoesNotExist(f"There is no such {model.__name__}.")
    return rows[0]


class _Blank(Expression):
    """Stands for an argument, and comes out among the parameters of the SQL."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    def __init__(self, queryset: QuerySet[Any]) -> None:
        self.queryset = queryset
        self.compiler = queryset.query.clone().get_compiler(queryset.db)
        sql, self.parameters = self.compiler.as_sql()
        self.template = sql.replace("%%", "%%%%")

    def fetch(self, database: Any, arguments: Sequence[Any]) -> list[Any]:
        groups = [
            _values(arguments[each.position]) if isinstance(each, _Blank) else (each,)
            for each in self.parameters
        ]
        sql = self.template % tuple(", ".join(["%s"] * len(group)) or "NULL" for group in groups)
        parameters = tuple(value for group in groups for value in group)
        # Django does the rest as usual, with this thread's connection and the finished SQL.
        compiler: Any = copy(self.compiler)
        compiler.connection = database
        compiler.as_sql = lambda: (sql, parameters)
        found = compiler.execute_sql()
        if not found:
            return []
        compiler.execute_sql = lambda *_args, **_kwargs: found
        rows: Any = self.queryset.all()
        rows.query.get_compiler = lambda *_args, **_kwargs: compiler
        return list(rows)


def _values(argument: Any) -> Collection[int | str]:
    """No field converts them, so they must be what every database takes as it is."""
    is_many = isinstance(argument, Collection) and not isinstance(argument, str)
    values: Collection[Any] = argument if is_many else (argument,)
    if not all(isinstance(value, int | str) for value in values):
        raise TypeError(f"A prepared query takes ids and texts, not {argument!r}.")
    return values
