"""Throwaway servers on loopback. Each is a context manager, with `start`, `stop` and a `url`.

`python -m tests.support.servers COMMAND...` runs a command with DATABASE_URL set to a PostgreSQL.
"""

import email
import email.policy
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import redis
from aiosmtpd.controller import Controller

from tests.support.programs import Program, free_port, require


class Postgres(Program):
    stop_signal = signal.SIGINT  # without waiting for clients to leave

    def __init__(self, durable=False):
        initdb = Path(require("initdb", folders=Path("/usr/lib/postgresql").glob("*/bin")))
        self.folder = Path(tempfile.mkdtemp(prefix="voevoda-postgres-"))
        self.port = free_port()
        self.url = self.url_of("postgres")
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "postgres")
            options["user"] = "postgres"
        create = [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([*create, "--locale=C.UTF-8"], check=True, capture_output=True, **options)
        command = [initdb.with_name("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", self.port]
        command += ["-k", "", "-N", 200, *([] if durable else ["-F"])]
        super().__init__(command, self.folder / "log", "ready to accept connections", **options)

    def url_of(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def create_database(self, template="template1"):
        name = f"voevoda_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Program):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [require("redis-server", "valkey-server"), "--bind", "127.0.0.1"]
        command += ["--port", self.port, "--save", "", "--dir", folder]
        super().__init__(command, folder / f"redis-{self.port}.log", "Ready to accept connections")

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


class Smtp:
    """Keeps what it receives in `messages`, and answers with `reply` or an address's refusal."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        self.reply = "250 OK"
        self.refusals = {}
        self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.reply.startswith("250"):
            message = email.message_from_bytes(envelope.content, policy=email.policy.default)
            self.messages.append(message)
        return self.reply

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()


if __name__ == "__main__":
    with Postgres() as server:
        code = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": server.url})
    sys.exit(code)
