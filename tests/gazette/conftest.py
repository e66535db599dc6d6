import pytest

from tests.gazette.play import after_dale


@pytest.fixture
def won(built_once):
    """The cast on turn 2 of a war with a public page, after red has taken Dale."""
    return built_once(after_dale)
