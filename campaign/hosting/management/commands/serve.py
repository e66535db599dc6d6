import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import connections
from waitress.server import create_server

from campaign.hosting import network, open_files
from campaign.hosting.worker import embedded_worker

WEB_THREADS = 8
# When connections are scarce, an idle one is closed after this long.
SCARCE = {"channel_timeout": 2, "cleanup_interval": 1}
REQUEST_BYTES = 64 * 1024 * 1024


class Command(BaseCommand):
    help = "Run the whole site in one process: pages, turns and mail."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a demo campaign to play in")
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in the local network (%(default)s)"
        )
        parser.add_argument("--port", type=int, default=8000, help="(%(default)s)")
        # The launcher has acted on this one already; it is here for --help.
        parser.add_argument("--data", metavar="DIR", help="the data folder (./voevoda-data)")

    def handle(self, *, demo: bool, host: str, port: int, **options: Any) -> None:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with network.listen(host, port) as listener, suppress(KeyboardInterrupt):
            urls = network.adopt_address(host, listener.getsockname()[1])
            self._set_up(demo)
            room = open_files.make_room_for_connections()
            idling: dict[str, Any] = SCARCE if room < open_files.MOST_CONNECTIONS else {}
            server = create_server(
                import_module("campaign.wsgi").application,
                sockets=[listener],
                threads=WEB_THREADS,
                connection_limit=room,
                max_request_body_size=REQUEST_BYTES,
                clear_untrusted_proxy_headers=not settings.ALLAUTH_TRUSTED_PROXY_COUNT,
                **idling,
            )
            with embedded_worker():
                self._announce(urls)
                server.run()  # until Ctrl+C or SIGTERM; it lets running requests finish
                self.stdout.write("Stopping.")

    def _set_up(self, demo: bool) -> None:
        call_command("prepare", stdout=self.stdout)
        self.stdout.flush()
        if demo:
            call_command("demo", stdout=self.stdout)
        connections.close_all()

    def _announce(self, urls: list[str]) -> None:
        self.stdout.write(f"Voevoda is at {' and '.join(f'{url}/' for url in urls)}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
