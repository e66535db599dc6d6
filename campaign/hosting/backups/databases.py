"""Copying a database out and back in, each in one transaction, while others are using it."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

BUSY_SECONDS = 30
DEADLOCK_ATTEMPTS = 3
# pg_dump 17 writes this for any server, and an older one refuses it.
NEWER_SETTING = b"SET transaction_timeout = 0;\n"
HEADER_BYTES = 4096


class Sqlite:
    file_name = "database.sqlite3"

    def dump(self, target: Path) -> None:
        self._copy(connection.settings_dict["NAME"], target)

    def load(self, source: Path) -> None:
        self._copy(source, connection.settings_dict["NAME"])

    def _copy(self, source: Path, target: Path) -> None:
        try:
            with (
                closing(sqlite3.connect(source, BUSY_SECONDS)) as reader,
                closing(sqlite3.connect(target, BUSY_SECONDS)) as writer,
            ):
                reader.backup(writer)
        except sqlite3.Error as error:
            raise CommandError(f"Cannot copy the database: {error}.") from error


class Postgres:
    file_name = "database.sql"

    def dump(self, target: Path) -> None:
        self._run("pg_dump", "--no-owner", "--no-privileges", f"--file={target}")

    def load(self, source: Path) -> None:
        with source.open("r+b") as script:
            header = script.read(HEADER_BYTES)
            script.seek(0)
            script.write(header.replace(NEWER_SETTING, b"\n" * len(NEWER_SETTING), 1))
        # Every table goes, since one that is newer than the backup would trip its migration.
        tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
        drop = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        self._run("psql", *options, *drop, f"--file={source}")

    def _run(self, program: str, *options: str) -> None:
        if not shutil.which(program):
            raise CommandError(f"{program} is not installed. It comes with PostgreSQL's client.")
        for _ in range(DEADLOCK_ATTEMPTS):  # dropping tables can cross with a turn being resolved
            result = subprocess.run(
                [program, "--no-password", *options],
                env=os.environ | self._environment(),
                capture_output=True,
                text=True,
            )
            if "deadlock" not in result.stderr:
                break
        if result.returncode:
            raise CommandError(f"{program} failed: {result.stderr.strip()}")

    def _environment(self) -> dict[str, str]:
        """A password on the command line would show in the list of processes."""
        database = connection.settings_dict
        given = {"DATABASE": database["NAME"]}
        given |= {name: database[name] for name in ("HOST", "PORT", "USER", "PASSWORD")}
        given |= {name.upper(): value for name, value in database["OPTIONS"].items()}
        return {f"PG{name}": str(value) for name, value in given.items() if value}


def current_database() -> Sqlite | Postgres:
    return Sqlite() if connection.vendor == "sqlite" else Postgres()
