import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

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


@pytest.mark.parametrize("url", ["war.example", "https://", "http://a.example/war", "http://a:x"])
def test_a_bad_site_url_is_named(url):
    with pytest.raises(ImproperlyConfigured, match="SITE_URL must look like"):
        parse_site_url(url)


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL", "EMAIL_URL", "EMAIL_TIMEOUT"])
def test_a_bad_setting_is_named_in_a_sentence(installation, name):
    installation.env[name] = "nonsense"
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
