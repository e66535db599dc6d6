r"""A small map, and a short way to write positions on it.

    a(red) - b(red) - d(blue) - e(blue)
               \     /  \
              c(none) - f(green)
"""

from pathlib import Path

import yaml

from campaign.rules.provinces.scenario import read_scenario, to_state
from tests.rules.cases import check

DEFAULTS = next(yaml.safe_load_all(Path(__file__).with_name("worked.yaml").read_bytes()))
SIDES = {"r": "red", "b": "blue", "g": "green", "n": "neutral"}


def document(armies, *turns, provinces="", **keys):
    """`armies` reads "r1 b: 20 spear, 1 troll; b1 d hidden: 5 spear", making r1a, r1b and b1a.

    Turns and other keys are YAML without the outer braces. `provinces` amends the map.
    """
    changes = _yaml(provinces)
    return {
        **DEFAULTS,
        "provinces": {k: v | changes.get(k, {}) for k, v in DEFAULTS["provinces"].items()},
        "armies": dict(_army(text) for text in armies.split(";") if text.strip()),
        "turns": [_yaml(turn) for turn in turns],
        **{key: _yaml(text) for key, text in keys.items()},
    }


def position(armies, **keys):
    return to_state(read_scenario(document(armies, **keys)))


def holds(armies, *turns, expect, **keys):
    check(document(armies, *turns, expect=expect, **keys))


def _yaml(text):
    return yaml.safe_load("{" + text + "}")


def _army(text):
    head, body = text.split(":")
    key, at, *hidden = head.split()
    regiments = {}
    for letter, regiment in zip("abcdef", body.split(","), strict=False):
        count, unit, *items = regiment.split()
        regiments[key + letter] = {"unit": unit, "count": int(count), "items": sum(map(int, items))}
    return key, {"side": SIDES[key[0]], "at": at, "hidden": bool(hidden), "regiments": regiments}
