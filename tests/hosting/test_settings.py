import re
import zoneinfo
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from traceback import format_exception

import pytest
import tzdata
from django.core.exceptions import ImproperlyConfigured

from campaign.hosting import servers
from campaign.hosting.address import Address, parse_site_url
from campaign.hosting.folders import KEY_FILE, secret_key
from tests.support.programs import ROOT


def test_processes_that_start_together_agree_on_a_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert [(path.name, path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [
        (KEY_FILE, 0o600)
    ]


def test_two_installations_have_two_keys(tmp_path_factory):
    assert secret_key(tmp_path_factory.mktemp("a")) != secret_key(tmp_path_factory.mktemp("b"))


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("https://War.Example.org/", Address("https://war.example.org", "war.example.org", True)),
        ("http://[::1]:81", Address("http://[::1]:81", "[::1]", False)),
        ("https://тест.example", Address("https://xn--e1aybc.example", "xn--e1aybc.example", True)),
    ],
)
def test_site_url(url, address):
    assert parse_site_url(url) == address


@pytest.mark.parametrize(
    "url", ["war.example", "https://", "http://a.example/war", "http://a:x", "http://a b"]
)
def test_a_bad_site_url_is_named(url):
    with pytest.raises(ImproperlyConfigured, match="SITE_URL must look like"):
        parse_site_url(url)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, "nonsense") for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")),
        *((name, "nonsense") for name in ("EMAIL_TIMEOUT", "TIME_ZONE", "LOG_LEVEL")),
        ("SWEEP_SECONDS", "0"),
        ("PROXY_COUNT", "nan"),
    ],
)
def test_a_bad_setting_is_named_in_a_sentence(installation, name, value):
    installation.env[name] = value
    result = installation.run("check", check=False)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith(f"voevoda: {name} must")


def test_an_https_address_is_enough_for_the_deployment_check(installation):
    installation.env["SITE_URL"] = "https://war.example.org"
    assert "no issues" in installation.run("check", "--deploy", "--fail-level=WARNING").stdout


def test_the_manual_lists_every_setting():
    source = "".join(path.read_text() for path in (ROOT / "campaign/settings").glob("*.py"))
    names = set(re.findall(r'(?:env\.\w+|number)\("(\w+)"', source))
    manual = (ROOT / "docs/hosting.md").read_text()
    assert "SITE_URL" in names
    assert {name for name in names if f"| `{name}` |" not in manual} == set()


@pytest.mark.parametrize("password", ["sEcr/eT", "sEcr?eT", "12/sEcr", "a@b/sEcr", "/sEcr=="])
@pytest.mark.parametrize(
    ("read", "url"),
    [
        (servers.mail, "smtp+tls://anna:{}@mail.example:587"),
        (servers.database, "postgres://anna:{}@db.example/war"),
        (servers.check_redis, "redis://:{}@redis.example:6379/0"),
        (parse_site_url, "https://anna:{}@war.example"),
    ],
)
def test_a_password_that_breaks_its_address_is_never_printed(read, url, password):
    with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
        read(url.format(password))
    assert "sEcr" not in "".join(format_exception(refusal.value))


@pytest.mark.parametrize(
    "url", ["smtp://a:b#c@h", "smtp://a:1#c@h", "smtp://", "smtp://a:пароль@h", "smtp://h:99999"]
)
def test_a_mail_address_that_could_never_work_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must"):
        servers.mail(url)


def test_addresses_that_have_always_worked_still_do():
    assert servers.database("postgres://anna:a#b@db/war")["PASSWORD"] == "a#b"
    assert servers.database("postgres://anna:a@b@db/w@r")["NAME"] == "w@r"
    assert servers.database("postgres:///war?host=/run/pg")["OPTIONS"] == {"host": "/run/pg"}
    assert servers.mail("smtp://a@b.example:c@h")["EMAIL_HOST_USER"] == "a@b.example"
    assert servers.mail("smtps://h:587")["EMAIL_USE_TLS"]
    assert servers.mail("filemail:////tmp/a@b")["EMAIL_FILE_PATH"] == "/tmp/a@b"


@pytest.mark.parametrize("text", ["Our club", "a@b.example, c@d.example", "A\nB <a@b.example>"])
def test_a_sender_that_is_not_one_address_is_refused(text):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_FROM must"):
        servers.sender(text)


def test_the_pinned_time_zones_come_before_the_systems():
    assert Path(zoneinfo.TZPATH[0]) == Path(tzdata.__file__).parent / "zoneinfo"
