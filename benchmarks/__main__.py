"""Runs each part in a process of its own, on a new database, and prints a Markdown table."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.figures import Figure, table
from tests.support.installation import Installation
from tests.support.servers import Postgres, Redis, Smtp

PARTS = ["engine", "step", "age", "pages", "deadlines", "demo", "phone", "crowd", "season"]
STACKS = {"postgres": "PostgreSQL and Redis", "embedded": "Embedded"}
EMBEDDED_ONLY = {"engine", "demo", "phone", "crowd", "season"}


def main() -> int:
    options = _options()
    columns: dict[str, list[Figure]] = {}
    for stack in [options.stack] if options.stack else STACKS:
        parts = [p for p in options.part or PARTS if stack == "embedded" or p not in EMBEDDED_ONLY]
        if parts:
            columns[STACKS[stack]] = list(_measure(stack, parts, options))
    clock = "CPU time of the Python process" if options.cpu else "wall clock"
    python = f"Python {platform.python_version()}"
    print(f"\n{platform.system()}, {os.cpu_count()} cores, {python}, {clock}.\n")
    print(table(columns))
    misses = sum(not figure.holds for figures in columns.values() for figure in figures)
    print(f"\nTargets missed: {misses}." if misses else "\nEvery target holds.")
    return 1 if misses else 0


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="only this; may be repeated")
    parser.add_argument("--stack", choices=STACKS, help="only this")
    parser.add_argument(
        "--cpu", action="store_true", help="time steps and pages by CPU, for a busy machine"
    )
    parser.add_argument("--profile", type=Path, metavar="DIR", help="write cProfile files there")
    return parser.parse_args()


def _measure(stack: str, parts: list[str], options: argparse.Namespace) -> Iterator[Figure]:
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="voevoda-bench-")))
        env = {"EMAIL_URL": cleanup.enter_context(Smtp()).url}
        postgres = redis = None
        if stack == "postgres":
            postgres = cleanup.enter_context(Postgres(durable=True))
            redis = cleanup.enter_context(Redis(folder))
            template = postgres.create_database()
            env |= {"DATABASE_URL": postgres.url_of(template), "REDIS_URL": redis.url}
        prepared = Installation(folder / "prepared", **env)
        prepared.run("prepare")
        for part in parts:
            if postgres and redis:
                env["DATABASE_URL"] = postgres.url_of(postgres.create_database(template))
                redis.flush()
            site = Installation(shutil.copytree(prepared.folder, folder / part), **env)
            started = time.monotonic()
            yield from _run(part, site, options)
            print(f"{stack}, {part}: {time.monotonic() - started:.0f} s", file=sys.stderr)


def _run(part: str, site: Installation, options: argparse.Namespace) -> list[Figure]:
    results = site.folder / "figures.json"
    env = site.env | {
        "PYTHONPATH": os.pathsep.join([site.env["PYTHONPATH"], *sys.path]),
        "BENCH_CPU": "1" if options.cpu else "",
        "BENCH_PROFILE": str(options.profile.resolve()) if options.profile else "",
    }
    command = [sys.executable, "-m", "benchmarks.parts", part, str(results)]
    subprocess.run(command, cwd=site.folder, env=env, check=True)
    return [Figure(**fields) for fields in json.loads(results.read_text())]


if __name__ == "__main__":
    sys.exit(main())
