from pathlib import Path

import pytest

from tests.rules.cases import cases_in, check


@pytest.mark.parametrize("case", cases_in(*sorted(Path(__file__).parent.glob("*.yaml"))))
def test_case(case):
    check(case)
