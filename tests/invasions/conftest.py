import pytest

from tests.invasions.play import make_duel, make_league


@pytest.fixture
def duel(db):
    return make_duel()


@pytest.fixture
def league(db):
    return make_league()
