"""`voevoda replay FILE...`: play scenario files, with no database and no Django."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from campaign.rules import scenario
from campaign.rules.errors import RuleError


def main(argv: Sequence[str]) -> int:
    """`argv` holds the arguments that follow `replay`."""
    parser = argparse.ArgumentParser(
        prog="voevoda replay",
        description="Play scenarios and print one line of JSON for each, in order.",
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="YAML or JSON")
    failed = False
    for path in parser.parse_args(argv).files:
        output = _play(path)
        failed |= "error" in output
        print(json.dumps(output), flush=True)
    return int(failed)


def _play(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(scenario.MAX_BYTES + 1)
        return scenario.replay(scenario.read(data))
    except OSError as error:
        return {"error": f"{path}: The file cannot be read: {error.strerror}."}
    except RuleError as error:
        return {"error": f"{path}: {error}"}
