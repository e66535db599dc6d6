"""A newcomer reaches his invitation, whichever browser opens his mail."""

import html
import re

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from accounts.models import User
from tests.accounts.test_signing_in import PASSWORD, link_in, sign_in, sign_up

JOIN = "/join/a-shared-link/"
NEW = {"password1": "a-new-banner", "password2": "a-new-banner"}


@pytest.fixture(autouse=True)
def _anns_address_is_confirmed(with_mail, ann):
    EmailAddress.objects.create(user=ann, email=ann.email, primary=True, verified=True)


def landing(client, login="bo"):
    return client.post(reverse("account_login"), {"login": login, "password": PASSWORD}).url


def reset_by_mail(page, mailoutbox):
    """Ask on this page for a link, open it in another browser, and give where that leads."""
    action = re.search(r'action="(/accounts/password/reset/[^"]*)"', Client().get(page).text)[1]
    asked = Client().post(html.unescape(action), {"email": "ann@example.org"})
    assert asked.url == reverse("account_reset_password_done")
    other = Client()
    return other.post(other.get(link_in(mailoutbox[-1])).url, NEW).url


def correct(client, address, password=PASSWORD):
    form = {"login": "bo", "password": password, "address": address}
    return client.post(reverse("accounts:correct_address"), form, follow=True)


def test_the_address_is_confirmed_in_another_browser(client, mailoutbox):
    sign_up(client, next=JOIN)
    other = Client()
    assert other.post(link_in(mailoutbox[0])).url == reverse("account_login")
    assert landing(other) == JOIN
    assert landing(Client()) == "/"


def test_a_password_is_reset_on_the_way(client, ann, mailoutbox):
    page = client.get(reverse("account_login"), {"next": JOIN}).text
    forgot = re.search(r'href="([^"]+)">I forgot', page)[1]
    assert reset_by_mail(forgot, mailoutbox) == JOIN


def test_he_had_forgotten_that_he_has_an_account(client, ann, mailoutbox):
    sign_up(client, email=ann.email, next=JOIN)
    assert reset_by_mail(link_in(mailoutbox[0]), mailoutbox) == JOIN


def test_no_link_leads_off_the_site(client, ann, mailoutbox):
    page = reverse("account_reset_password") + "?then=https://elsewhere.example/"
    assert reset_by_mail(page, mailoutbox) == "/"
    sign_up(client, next="https://elsewhere.example/")
    assert User.objects.get(username="bo").destination == ""


def test_a_mistyped_address_is_corrected(client, mailoutbox):
    page = client.get(sign_up(client, email="bo@exampel.org", next=JOIN).url).text
    assert "bo@exampel.org" in page
    assert reverse("accounts:correct_address") in page
    assert reverse("accounts:correct_address") in sign_up(Client()).text

    assert "not correct" in correct(Client(), "thief@example.org", password="guess").text
    assert "bo@example.org" in correct(client, "Bo@example.org").text
    assert [mail.to for mail in mailoutbox] == [["bo@exampel.org"], ["bo@example.org"]]
    assert Client().post(link_in(mailoutbox[0])).status_code == 404
    assert not sign_in(Client(), "bo")
    assert client.post(link_in(mailoutbox[1])).url == JOIN
    assert get_user(client).email == "bo@example.org"


def test_a_correction_touches_no_confirmed_address(client, ann, mailoutbox):
    sign_up(client)
    assert "Check your mail" in correct(client, ann.email).text
    assert "already exists" in mailoutbox[-1].body
    EmailAddress.objects.update(verified=True)
    assert "confirmed already" in correct(Client(), "new@example.org").text
    assert User.objects.get(username="bo").email == "bo@example.org"
