import pytest

from tests.support.keys import repeat_keys


@pytest.fixture(autouse=True)
def _repeatable_keys(monkeypatch):
    """Rolls are named after pieces, so a new regiment's key must be the same in every run."""
    repeat_keys(monkeypatch)
