import gc

pytest_plugins = [
    "tests.support.programs",
    "tests.support.bots",
    "tests.support.browser",
    "tests.support.cast",
    "tests.support.copies",
    "tests.support.database",
    "tests.support.isolation",
    "tests.support.markers",
    "tests.support.other_browsers",
    "tests.support.services",
    "tests.support.war",
    "tests.support.points",
    "tests.support.wizard",
]


def pytest_collection_finish():
    gc.freeze()  # Modules stay to the end, so no collection need look at them, even on exit.
