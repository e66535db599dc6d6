import pytest

from tests.grid.field import new_campaign, start
from tests.support.cast import seat_cast


def make_review():
    return seat_cast(new_campaign())


def make_field():
    return start(make_review())


@pytest.fixture
def review(built_once):
    """The cast in a grid campaign that has not started."""
    return built_once(make_review)


@pytest.fixture
def field(built_once):
    return built_once(make_field)
