"""Tests are marked by what they use, and `make test` leaves out those that use a slow thing."""

import pytest

# Each marker, what it means, and the fixtures that give it to a test by themselves.
SLOW = {
    "browser": ("drives a browser", {"browser", "other_browser"}),
    "processes": ("starts Voevoda, PostgreSQL or Redis", {"installation", "postgres", "redis"}),
    "walk": ("tries every route, page or table", set()),
    "limits": ("fills a form, a map or a rate up to its stated limit", set()),
    "bots": ("lets bots play whole campaigns on the site", {"campaign_seed"}),
}
DATABASE = {"db", "transactional_db", "live_server", "django_db_setup"}


def pytest_configure(config):
    meanings = {name: meaning for name, (meaning, _) in SLOW.items()}
    meanings["database"] = "uses the tests' own database, and so runs on PostgreSQL too"
    meanings["sqlite"] = "would tell nothing new on PostgreSQL, and so runs on SQLite only"
    meanings["quick"] = "runs in `make test`, whatever it uses"
    meanings["slow"] = f"given to a test that is marked {', '.join(SLOW)}, unless it is quick"
    for name, meaning in meanings.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        for name, (_, fixtures) in SLOW.items():
            if fixtures.intersection(item.fixturenames):
                item.add_marker(name)
        marks = {mark.name for mark in item.iter_markers()}
        if marks & SLOW.keys() and "quick" not in marks:
            item.add_marker("slow")
        uses_database = "django_db" in marks or DATABASE.intersection(item.fixturenames)
        # A second database tells little new about a browser, so only the quick walk has both.
        is_in_browser = "browser" in marks and "quick" not in marks
        if uses_database and not is_in_browser and "sqlite" not in marks:
            item.add_marker("database")
