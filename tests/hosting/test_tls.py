"""Mail and the queue over TLS, against servers on loopback with a certificate made here."""

import email.headerregistry
import ssl
import subprocess
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from campaign.hosting import servers
from campaign.notifications.actions import Message, send_to_address
from campaign.notifications.actions.sending import send_due
from campaign.notifications.models import Mail
from tests.support.programs import Program, free_port, require
from tests.support.servers import Smtp

pytestmark = [
    pytest.mark.filterwarnings("ignore:Session.login_data"),
    pytest.mark.filterwarnings("ignore:Requiring AUTH"),
]


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    options = "-x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    name = ["-addext", "subjectAltName=IP:127.0.0.1"]
    command = [require("openssl"), "req", *options.split(), *name, "-keyout", path, "-out", path]
    subprocess.run(command, check=True, capture_output=True)
    return path


def check_password(server, session, envelope, mechanism, given):
    is_right = (given.login, given.password) == (b"war@example.org", b"a/b#c")
    return AuthResult(success=is_right, handled=False)


@pytest.fixture
def send(db, settings, certificate, monkeypatch):
    """Sends a mail by an EMAIL_URL to a server that demands a sign-in; gives what arrived."""
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    kinds = {
        "tls": {"ssl_context": context, "auth_require_tls": False},
        "starttls": {"tls_context": context, "require_starttls": True},
        "plain": {"auth_require_tls": False},
    }

    def through(scheme, kind, password="a%2Fb%23c"):
        inbox = Smtp()
        options = {"authenticator": check_password, "auth_required": True, **kinds[kind]}
        server = Controller(inbox, "127.0.0.1", inbox.port, server_hostname="localhost", **options)
        server.start()
        stack.callback(server.stop)
        url = f"{scheme}://war%40example.org:{password}@127.0.0.1:{inbox.port}"
        for name, value in {"MAIL_ENABLED": True, **servers.mail(url)}.items():
            setattr(settings, name, value)
        message = Message(subject="Join us", url="/", action="Join")
        send_to_address("guest@example.org", "invited", message, None, "en")
        send_due()
        return inbox.messages

    with ExitStack() as stack:
        yield through


WAYS = [("smtp+tls", "starttls"), ("smtp+ssl", "tls"), ("smtps", "tls"), ("smtps", "starttls")]


@pytest.mark.parametrize(("scheme", "kind"), WAYS)
def test_mail_goes_over_tls_after_signing_in(send, scheme, kind):
    assert [mail["To"] for mail in send(scheme, kind)] == ["guest@example.org"]


@pytest.mark.parametrize(("scheme", "kind"), WAYS)
def test_mail_waits_for_a_server_whose_certificate_is_trusted(send, monkeypatch, scheme, kind):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert send(scheme, kind) == []
    assert "CERTIFICATE_VERIFY_FAILED" in Mail.objects.waiting().get().error


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_nothing_is_sent_in_the_clear(send, scheme):
    assert send(scheme, "plain") == []
    assert "STARTTLS" in Mail.objects.waiting().get().error


def test_mail_waits_for_the_right_password(send):
    assert send("smtps", "tls", password="wrong") == []
    assert Mail.objects.waiting().get().error.startswith("535")


@pytest.mark.parametrize("name", ["Club: the war", "Воевода, клуб", 'Клуб "Щит" (Тверь)', "Club"])
def test_a_senders_name_arrives_as_it_was_written(send, settings, name):
    settings.DEFAULT_FROM_EMAIL = servers.sender(f"{name} <war@example.org>")
    (mail,) = send("smtps", "tls")
    assert mail["From"].addresses == (email.headerregistry.Address(name, "war", "example.org"),)


CONNECT = """
from campaign.celery import app
try:
    app.connection_for_write().ensure_connection(max_retries=0)
    print("connected")
except Exception as error:
    print(error)
"""


def test_the_brokers_certificate_is_checked(installation, certificate, tmp_path):
    port = free_port()
    command = [require("redis-server", "valkey-server"), "--bind", "127.0.0.1", "--port", 0]
    command += ["--tls-port", port, "--tls-auth-clients", "no", "--save", "", "--dir", tmp_path]
    command += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
    with Program(command, tmp_path / "redis.log", "Ready to accept connections"):
        installation.env["REDIS_URL"] = f"rediss://127.0.0.1:{port}/0"
        assert "CERTIFICATE_VERIFY_FAILED" in installation.python(CONNECT)
        installation.env["REDIS_URL"] += f"?ssl_ca_certs={certificate}"
        assert installation.python(CONNECT) == "connected"
