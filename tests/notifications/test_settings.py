from runpy import run_path

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.settings import channels


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_TOKEN", "bot123:secret"),
        ("TELEGRAM_API_URL", "relay.example.org/secret"),
        ("DISCORD_API_URL", "https://user:secret@relay.example.org"),
        ("PUSH_SERVICES", "https://push.example.org/secret"),
        ("CHANNEL_TIMEOUT", "-5"),
    ],
)
def test_a_setting_that_cannot_work_is_named_and_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        run_path(channels.__file__)
    assert value not in str(refusal.value)


def test_addresses_are_tidied(monkeypatch):
    monkeypatch.setenv("TELEGRAM_API_URL", "https://relay.example.org/telegram/")
    monkeypatch.setenv("PUSH_SERVICES", "https://Push.example.org/, https://b.example.org:8443")
    read = run_path(channels.__file__)
    assert read["TELEGRAM_API_URL"] == "https://relay.example.org/telegram"
    assert read["PUSH_SERVICES"] == ["https://push.example.org", "https://b.example.org:8443"]
