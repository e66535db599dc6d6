"""A campaign that many tests start from is built once. Each of them gets a copy of its rows."""

from copy import deepcopy
from datetime import time

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection

from accounts.models import User
from campaign.core.models import Campaign

# With any of these, a test may change how a campaign is built, or mind exactly when it was.
NEED_THEIR_OWN = {"settings", "time_machine", "transactional_db"}

_built = {}


@pytest.fixture
def built_once(db, request):
    """`built_once(make_war)` is `make_war()`, but quicker. The function must write only rows."""
    if NEED_THEIR_OWN.intersection(request.fixturenames):
        return lambda build: build()
    return copy_of


def copy_of(build):
    if User.objects.exists() or Campaign.objects.exists():
        return build()  # The copy's ids may be taken.
    if build in _built:
        _insert(_built[build][1])
    else:
        filled_by_migrations = _read_tables()
        result = build()
        rows = {key: new for key, new in _read_tables().items() if key not in filled_by_migrations}
        _built[build] = result, rows
        cache.clear()  # The first test gets no more than the others do.
    return deepcopy(_built[build][0])


def _read_tables():
    """The rows of each table that has any, under the statement that puts one back."""
    quote, found = connection.ops.quote_name, {}
    tables = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    with connection.cursor() as cursor:
        for table in map(quote, sorted(tables)):
            cursor.execute(f"SELECT * FROM {table}")
            if rows := [list(map(_as_parameter, row)) for row in cursor.fetchall()]:
                found[f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})"] = rows
    return found


def _as_parameter(value):
    """SQLite reads a time of day, but takes one only as text."""
    return connection.ops.adapt_timefield_value(value) if isinstance(value, time) else value


def _insert(tables):
    with connection.cursor() as cursor:
        for statement, rows in tables.items():
            cursor.executemany(statement, rows)
