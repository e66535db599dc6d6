from pathlib import Path

import pytest

from tests.rules.cases import cases_in, check


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("worked.yaml")))
def test_case(case):
    check(case)
