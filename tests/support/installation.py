"""Voevoda in processes of its own, as its owner runs it."""

import os
import secrets
import subprocess
import sys
from contextlib import ExitStack

from tests.support.programs import ROOT, Program, free_port

VOEVODA = [sys.executable, ROOT / "manage.py"]
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "SYSTEMROOT")


class Installation(ExitStack):
    """A data folder and settings (`env`). Whatever it starts is stopped when it is closed."""

    def __init__(self, folder, **env):
        super().__init__()
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.data = folder / "voevoda-data"
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.env |= {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1", **env}

    def run(self, *arguments, check=True):
        command = [*VOEVODA, *map(str, arguments)]
        result = subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=300
        )
        assert not (check and result.returncode), result.stdout + result.stderr
        return result

    def python(self, code):
        """What this code prints when it is run in the site's shell."""
        return self.run("shell", "--verbosity=0", "-c", code).stdout.strip()

    def serve(self, *arguments):
        port = free_port()
        server = self.start([*VOEVODA, "serve", "--port", port, *arguments], "Press Ctrl+C")
        server.port, server.url = port, f"http://127.0.0.1:{port}"
        return server

    def worker(self, *arguments):
        """A Celery worker in a single process, so that `kill` leaves nothing behind."""
        options = ["--pool=threads", "--concurrency=2", "--loglevel=INFO", *arguments]
        return self._celery(["worker", *options], " ready.")

    def beat(self):
        return self._celery(["beat", "--loglevel=INFO"], "beat: Starting")

    def _celery(self, arguments, ready):
        command = [sys.executable, "-m", "celery", "--app=campaign.celery", *arguments]
        return self.start(command, ready, LOG_LEVEL="INFO")

    def start(self, command, ready, **env):
        log = self.folder / f"{secrets.token_hex(4)}.log"
        return self.enter_context(Program(command, log, ready, cwd=self.folder, env=self.env | env))
