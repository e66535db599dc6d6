"""Where the embedded server listens, and the names by which it is then reached."""

import errno
import os
import socket
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.core.management import CommandError

from campaign.hosting.address import bracketed

EVERYWHERE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number up to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is taken, perhaps by another Voevoda. "
                "Stop that program, or choose another port with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses on other networks, those usual for Wi-Fi first."""
    found = (entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips)
    addresses = (ip_address(ip) for ip in found if isinstance(ip, str))
    usable = {str(ip) for ip in addresses if not ip.is_loopback and not ip.is_link_local}
    return sorted(usable, key=lambda ip: (not ip.startswith(("192.168.", "10.")), ip))


def adopt_address(host: str, port: int) -> list[str]:
    """Make the settings follow where the server listens. Returns its URLs, SITE_URL first."""
    hosts = [*lan_addresses(), "127.0.0.1"] if host in EVERYWHERE else [bracketed(host)]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
    if os.environ.get("SITE_URL"):
        return [settings.SITE_URL]
    urls = [f"http://{name}:{port}" for name in hosts]
    settings.SITE_URL = urls[0]
    settings.CSRF_TRUSTED_ORIGINS = urls
    return urls
