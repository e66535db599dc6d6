import pytest

from tests.invasions.play import make_duel, make_league


@pytest.fixture
def duel(built_once):
    return built_once(make_duel)


@pytest.fixture
def league(built_once):
    return built_once(make_league)
