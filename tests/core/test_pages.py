import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from campaign.core.pages import numbered_page_of, page_of


@pytest.fixture
def names(db):
    User.objects.bulk_create(User(username=name, email=f"{name}@example.org") for name in "abcdefg")
    return User.objects.order_by("username").values_list("username", flat=True)


@pytest.mark.parametrize("paged", [page_of, numbered_page_of])
@pytest.mark.parametrize(
    ("asked", "shown", "has_previous", "has_next"),
    [
        ("1", "abc", False, True),
        ("2", "def", True, True),
        ("3", "g", True, False),
        ("4", "g", True, False),
        ("9" * 40, "g", True, False),
        ("0", "abc", False, True),
        ("-2", "abc", False, True),
        ("two", "abc", False, True),
    ],
)
def test_any_page_number_gives_the_nearest_page(
    rf, names, paged, asked, shown, has_previous, has_next
):
    for items in (names, list("abcdefg")):
        page = paged(rf.get("/", {"page": asked}), items, 3)
        assert "".join(page) == shown
        assert (page.has_previous(), page.has_next()) == (has_previous, has_next)


def test_a_long_list_is_not_counted_to_its_end(rf, names):
    with CaptureQueriesContext(connection) as queries:
        assert page_of(rf.get("/"), names, 2).has_next()
    assert [query["sql"].count("LIMIT 3") for query in queries] == [1]
    assert numbered_page_of(rf.get("/"), names, 2).paginator.count == 7
