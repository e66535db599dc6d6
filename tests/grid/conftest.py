import pytest

from tests.grid.field import new_campaign, start
from tests.support.cast import seat_cast


@pytest.fixture
def review(db):
    """The cast in a grid campaign that has not started."""
    return seat_cast(new_campaign())


@pytest.fixture
def field(review):
    return start(review)
