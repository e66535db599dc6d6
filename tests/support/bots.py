"""`pytest tests/bots --campaigns=200` plays that many seeded campaigns of each kind."""


def pytest_addoption(parser):
    parser.addoption("--campaigns", type=int, default=5, help="bots' campaigns of each kind")


def pytest_generate_tests(metafunc):
    if "campaign_seed" in metafunc.fixturenames:
        metafunc.parametrize("campaign_seed", range(metafunc.config.getoption("--campaigns")))
