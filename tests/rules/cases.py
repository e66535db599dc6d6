"""Rule cases kept as data: a YAML file of defaults, then one scenario with `expect` per case."""

import json
from pathlib import Path

import pytest
import yaml

from campaign.rules import scenario
from campaign.rules.errors import RuleError


def cases_in(*paths):
    """Parameters for `@pytest.mark.parametrize("case", ...)`, named after the cases."""
    found = []
    for path in paths:
        defaults, *cases = yaml.safe_load_all(Path(path).read_bytes())
        found += [pytest.param({**defaults, **case}, id=case["name"]) for case in cases]
    return found


def narrowed(actual, expected):
    """As much of `actual` as `expected` asks about, so that a failure shows as a plain diff."""
    if expected == {} and actual is None:
        return {}
    if expected and isinstance(expected, dict):
        source = actual if isinstance(actual, dict) else {}
        return {key: narrowed(source.get(key), part) for key, part in expected.items()}
    return actual


def play(document):
    """Through JSON both ways, as the command does it."""
    return json.loads(json.dumps(scenario.replay(scenario.read(json.dumps(document).encode()))))


def check(case):
    """`error: true` expects any error, and `error: some words` one that holds those words."""
    expected = case["expect"]
    if error := expected.get("error"):
        with pytest.raises(RuleError) as raised:
            play(case)
        assert error is True or error in str(raised.value), str(raised.value)
    else:
        actual = narrowed(play(case), expected)
        assert actual == expected, f"\nexpected {expected}\n     got {actual}"
