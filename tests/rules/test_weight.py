"""JSON that is cheap to write is refused before it takes the memory."""

import json
import tracemalloc

import pytest

from campaign.history.archive.reading import _parse as read_row
from campaign.readers.maps.reader import read_map
from campaign.rules import document, weight
from campaign.rules.errors import RuleError

COUNT = 20_000
CHEAP = {
    "lists": "[1]," * COUNT,
    "nests": "[[[[]]]]," * COUNT,
    "mappings": '{"a":1.5},' * COUNT,
    "numbers": "1e1," * COUNT,
    "texts": '"ab",' * COUNT,
    "wide texts": '"\\ud83d\\ude00abcdefgh",' * COUNT,
    "keys": "{" + ",".join(f'"\\"{n}":1.5' for n in range(COUNT)) + "},",
}


@pytest.mark.parametrize("kind", CHEAP)
def test_the_estimate_is_near_what_parsing_takes(kind, monkeypatch):
    text = f"[{CHEAP[kind]}0]"
    tracemalloc.start()
    json.loads(text)
    _, taken = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    monkeypatch.setattr(weight, "MOST_BYTES", taken * 3)
    weight.check_weight(text)
    monkeypatch.setattr(weight, "MOST_BYTES", int(taken * 0.9))
    with pytest.raises(RuleError, match="too many values"):
        weight.check_weight(text)


@pytest.mark.parametrize("read", [read_map, document.read, lambda data: read_row(data.decode())])
def test_maps_scenarios_and_exports_are_weighed(read, monkeypatch):
    monkeypatch.setattr(weight, "MOST_BYTES", 100_000)
    with pytest.raises(RuleError, match="too many values"):
        read(b'{"a":[' + b"[1]," * 1000 + b"0]}")


@pytest.mark.parametrize("item", ["+1", "1.10", "a: b", "- - - x", "&a{} x"])
def test_yaml_with_no_brackets_is_weighed_as_it_is_read(item, monkeypatch):
    data = ("a:\n" + "".join(f"- {item.format(n)}\n" for n in range(2000))).encode()
    document.read(b"a: b")  # the detector loads its tables once
    tracemalloc.start()
    kept = document.read(data)
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    monkeypatch.setattr(weight, "MOST_BYTES", int(taken * 0.9))
    assert len(kept["a"]) == 2000
    with pytest.raises(RuleError, match="too many values"):
        document.read(data)
