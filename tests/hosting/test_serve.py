import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from zipfile import ZipFile

import pytest
from django.core.management import CommandError

from accounts.models import User
from campaign.hosting import network
from campaign.hosting.owner import create_owner_if_missing
from tests.support.installation import VOEVODA
from tests.support.programs import free_port, wait_until
from tests.support.visitor import Visitor, owner_password


def test_a_first_run_a_stop_and_an_upgrade(installation):
    installation.env["SWEEP_SECONDS"] = "3600"  # so only the sweep at start-up can be seen
    server = installation.serve()
    visitor = Visitor(server.url)
    password = owner_password(server.output)
    assert f"Voevoda is at {server.url}/" in server.output
    assert visitor.sign_in("owner", password).url.endswith("/admin/")
    wait_until(lambda: visitor.open("/healthz").status == 200)
    assert server.stop() == 0
    assert server.output.endswith("Press Ctrl+C to stop.\nStopping.\n")
    assert not (installation.data / "backups").exists()
    assert [path for path in installation.folder.iterdir() if path != server.log] == [
        installation.data
    ]

    installation.python(
        "from django.core.management import call_command\n"
        "call_command('migrate', 'admin', '0002', back_up=False)"
    )
    server.start()
    assert "password" not in server.output
    assert visitor.open("/admin/").url.endswith("/admin/"), "the key, and so the session, is kept"
    [backup] = (installation.data / "backups").iterdir()
    assert str(backup) in server.output
    with ZipFile(backup) as archive:
        manifest = archive.read("manifest.json").decode()
    assert "0002_logentry" in manifest
    assert "0003_logentry" not in manifest


def test_a_taken_port_is_named_and_nothing_is_set_up(installation):
    port = free_port()
    with socket.create_server(("127.0.0.1", port)):
        result = installation.run("serve", "--port", port, check=False)
    assert result.returncode == 1
    assert f"Port {port} is taken" in result.stderr
    assert not installation.data.exists()


def test_an_impossible_port_is_refused():
    with pytest.raises(CommandError, match="up to 65535"):
        network.listen("127.0.0.1", 80000)


@pytest.fixture
def laptop(settings, monkeypatch):
    for name in ("SITE_URL", "ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS"):
        setattr(settings, name, getattr(settings, name))  # to have them put back
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.168.4.1"])


def test_the_site_takes_its_address_from_the_local_network(laptop, settings, client, db):
    assert network.adopt_address("0.0.0.0", 81) == ["http://192.168.4.1:81", "http://127.0.0.1:81"]
    assert settings.SITE_URL == "http://192.168.4.1:81"
    assert client.get("/accounts/login/", headers={"host": "192.168.4.1:81"}).status_code == 200
    assert client.get("/accounts/login/", headers={"host": "other.example"}).status_code == 400


def test_a_given_site_url_is_kept(laptop, settings, monkeypatch):
    settings.SITE_URL = "https://war.example.org"
    monkeypatch.setenv("SITE_URL", settings.SITE_URL)
    assert network.adopt_address("0.0.0.0", 81) == ["https://war.example.org"]


def test_a_player_named_owner_is_not_made_the_owner(db):
    User.objects.create(username="Owner")
    name, password = create_owner_if_missing()
    assert name == "owner2"
    assert User.objects.get(is_superuser=True).check_password(password)
    assert create_owner_if_missing() is None


@pytest.mark.parametrize("limit", ["-S -n 256", "-n 256"])
def test_fifty_phones_are_served_where_a_process_starts_with_256_files(installation, limit):
    port = free_port()
    serve = [*VOEVODA, "serve", "--port", port]
    installation.start(["sh", "-c", f'ulimit {limit} && exec "$@"', "sh", *serve], "Press Ctrl+C")
    with ExitStack() as held:
        for _ in range(50 * 6):
            phone = held.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=60)))
            phone.request("GET", "/static/img/crest.svg")
            assert phone.getresponse().status == 200
