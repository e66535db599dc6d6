"""Every file can be checked out on Windows, and on a disk that ignores case."""

import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = [
    "accounts",
    "benchmarks",
    "campaign",
    "deploy",
    "docs",
    "requirements",
    "static",
    "templates",
    "tests",
]
RESERVED = re.compile(
    r'^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[<>:"|?*\\\x00-\x1f]|[. ]$', re.IGNORECASE
)


def paths():
    inside = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))
    found = (path.relative_to(ROOT) for path in (*ROOT.iterdir(), *inside))
    return [path for path in found if "__pycache__" not in path.parts]


@pytest.mark.parametrize("name", ["nul.py", "AUX", "com1.tar.gz", "a:b.md", "notes."])
def test_a_name_that_windows_refuses_is_recognised(name):
    assert RESERVED.search(name)


def test_no_file_has_a_name_that_windows_refuses():
    assert [path for path in paths() if RESERVED.search(path.name)] == []


def test_no_two_files_differ_only_in_case():
    counts = Counter(str(path).lower() for path in paths())
    assert [path for path, count in counts.items() if count > 1] == []
