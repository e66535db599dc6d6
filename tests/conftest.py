pytest_plugins = [
    "tests.support.programs",
    "tests.support.bots",
    "tests.support.browser",
    "tests.support.cast",
    "tests.support.isolation",
    "tests.support.services",
    "tests.support.war",
]
