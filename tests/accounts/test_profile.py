import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts import profile
from accounts.models import User
from accounts.reading import as_reader

PROFILE = "/accounts/profile/"
RUSSIAN = {"Accept-Language": "ru-RU,ru"}


@pytest.fixture(autouse=True)
def _signed_in(client, ann):
    client.force_login(ann)


def reads_in(user):
    user.refresh_from_db()
    with as_reader(user):
        return translation.get_language(), timezone.get_current_timezone_name()


def test_mail_follows_the_browser_until_the_user_chooses(client, ann):
    client.cookies["time_zone"] = "Europe/Moscow"
    assert "Профиль" in client.get(PROFILE, headers=RUSSIAN).text
    assert reads_in(ann) == ("ru", "Europe/Moscow")

    client.post(PROFILE, {"name": "Ann", "language": "en", "time_zone": "Asia/Tokyo"})
    assert "Your profile is saved." in client.get(PROFILE, headers=RUSSIAN).text
    assert reads_in(ann) == ("en", "Asia/Tokyo")


def test_the_switch_is_remembered_and_can_be_undone(client, ann):
    client.post("/accounts/language/", {"language": "ru"})
    assert reads_in(ann)[0] == "ru"
    client.post(PROFILE, {"name": "Ann", "language": ""})
    assert "Your profile is saved." in client.get(PROFILE, headers={"Accept-Language": "en"}).text


def test_nonsense_from_the_browser_is_ignored(client, ann):
    client.cookies["time_zone"] = "Middle/Earth"
    client.post("/accounts/language/", {"language": "elvish"})
    assert reads_in(ann) == ("en", "UTC")


def test_a_known_browser_costs_no_write(client):
    client.get(PROFILE, headers=RUSSIAN)
    with CaptureQueriesContext(connection) as queries:
        client.get(PROFILE, headers=RUSSIAN)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_without_mail_the_address_changes_at_once_unless_it_is_taken(client, ann):
    User.objects.create_user("bo", "bo@example.org")
    refused = client.post(PROFILE, {"name": "Anna", "email": "BO@example.org"})
    assert "Another account has this address." in refused.text
    assert User.objects.get(pk=ann.pk).name == "Ann"

    client.post(PROFILE, {"name": "Anna", "email": "New@example.org"})
    assert [address.email for address in ann.emailaddress_set.all()] == ["new@example.org"]


def test_with_mail_the_profile_cannot_change_the_address(client, ann, with_mail):
    client.post(PROFILE, {"name": "Anna", "email": "new@example.org"})
    ann.refresh_from_db()
    assert (ann.name, ann.email) == ("Anna", "ann@example.org")


def test_another_app_can_add_a_link(client, monkeypatch):
    monkeypatch.setattr(profile, "_links", {})
    profile.register_link("account_logout", "Leave the field", "flag")
    assert "Leave the field" in client.get(PROFILE).text
