import re
from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from allauth.account.urls import urlpatterns as allauth_patterns
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.links import password_reset_url
from accounts.models import SitePolicy, User
from accounts.signup import may_start_campaigns
from campaign.core.models import Campaign
from campaign.notifications.models import Mail
from tests.support.programs import free_port

pytestmark = pytest.mark.django_db
PASSWORD = "ford-of-crows"


def sign_up(client, **changes):
    data = {"name": "Bo", "username": "bo", "email": "bo@example.org", "password1": PASSWORD}
    return client.post(reverse("account_signup"), data | changes)


def sign_in(client, login, password=PASSWORD):
    client.post(reverse("account_login"), {"login": login, "password": password})
    return get_user(client).is_authenticated


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


def set_password(client, link):
    form_url = client.get(link).url
    client.post(form_url, {"password1": "a-new-banner", "password2": "a-new-banner"})


@pytest.mark.parametrize("login", ["ann", "ANN", "Ann@example.org"])
def test_signing_in_by_username_or_address(client, ann, login):
    assert sign_in(client, login)


def test_guessing_is_cut_short(client, ann):
    for _ in range(5):
        sign_in(client, "ann", "wrong")
    assert not sign_in(client, "ann")


def test_case_is_ignored_in_every_alphabet(client):
    sign_up(client, username="Иван")
    assert sign_in(Client(), "иВАН")
    assert "already exists" in sign_up(Client(), username="иван", email="").text
    with pytest.raises(ValidationError, match="Another account has this username"):
        User(username="ИВАН").clean()


def test_an_old_pair_that_differs_by_case_keeps_working():
    for user in [User.objects.create_user(name, "", PASSWORD) for name in ("Иван", "иван")]:
        client = Client()
        sign_in(client, user.username)
        assert get_user(client) == user
        user.clean()
    assert not sign_in(Client(), "ИВАН")


@pytest.mark.limits
def test_a_club_behind_one_address_gets_in(ann):
    for _ in range(75):
        sign_in(Client(), "ann", "wrong")
    for number in range(31):
        name = f"member{number}"
        assert sign_up(Client(), username=name, email="").status_code == 302
        assert not sign_in(Client(), name, "a slip")
        assert sign_in(Client(), name)


@pytest.mark.limits
def test_guessing_over_many_accounts_is_cut_short(client, ann):
    for number in range(100):
        sign_in(client, f"member{number}", "wrong")
    assert not sign_in(client, "ann")


def test_a_session_lasts_ninety_days_from_the_last_visit(client, ann):
    sign_in(client, "ann")
    start = timezone.now()
    for day, status in [(80, 200), (160, 200), (251, 302)]:
        with time_machine.travel(start + timedelta(days=day)):
            assert client.get(reverse("accounts:profile")).status_code == status


def test_without_mail_a_newcomer_is_in_at_once(client, mailoutbox):
    sign_up(client, name=" Bo\r\nthe Bold ", email="")
    assert get_user(client).name == "Bo the Bold"
    assert not mailoutbox


def test_a_weak_password_is_refused_and_the_rest_is_kept(client):
    page = sign_up(client, password1="123").text
    assert "too short" in page
    assert 'value="bo@example.org"' in page
    assert not User.objects.exists()


def test_with_mail_the_address_is_confirmed_first(client, with_mail, mailoutbox):
    sign_up(client)
    assert not sign_in(Client(), "bo")
    assert "Voevoda" in mailoutbox[0].body
    client.post(link_in(mailoutbox[0]))
    assert get_user(client).username == "bo"


def test_verification_locks_out_neither_the_owner_nor_a_user_with_no_address(with_mail):
    owner = User.objects.create_superuser("owner", "owner@example.org", PASSWORD)
    EmailAddress.objects.create(user=owner, email=owner.email, primary=True)
    User.objects.create_user("bo", "", PASSWORD)
    assert sign_in(Client(), "owner")
    assert sign_in(Client(), "bo")


def test_a_mail_server_that_is_down_breaks_no_page(client, with_mail, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert sign_up(client).url == reverse("account_email_verification_sent")
    reset = client.post(reverse("account_reset_password"), {"email": "bo@example.org"})
    assert reset.url == reverse("account_reset_password_done")
    assert Mail.objects.waiting().count() == 2


def test_a_password_is_reset_by_mail(client, ann, with_mail, mailoutbox):
    client.post(reverse("account_reset_password"), {"email": ann.email})
    set_password(client, link_in(mailoutbox[0]))
    ann.refresh_from_db()
    assert ann.check_password("a-new-banner")


def test_without_mail_a_copied_link_sets_a_password_once(client, ann):
    assert "sends no mail" in client.get(reverse("account_reset_password")).text
    link = password_reset_url(ann)
    set_password(client, link)
    assert sign_in(Client(), "ann", "a-new-banner")
    assert "used already" in Client().get(link).text


def test_a_new_address_counts_once_it_is_confirmed(client, ann, with_mail, mailoutbox):
    EmailAddress.objects.create(user=ann, email=ann.email, primary=True, verified=True)
    client.force_login(ann)
    data = {"email": "new@example.org", "action_add": ""}
    assert "Confirm new@" in client.post(reverse("account_email"), data, follow=True).text
    assert get_user(client).email == "ann@example.org"
    client.post(link_in(mailoutbox[0]))
    assert get_user(client).email == "new@example.org"


def test_an_invitation_opens_a_closed_site(client):
    SitePolicy.objects.create(sign_up=SitePolicy.SignUp.INVITED)
    assert "By invitation only" in sign_up(client).text
    assert not User.objects.exists()
    campaign = Campaign.objects.create(name="War", ruleset="provinces")
    client.get(campaign.invitations.create(role="player").get_absolute_url())
    sign_up(client)
    assert get_user(client).username == "bo"


def test_who_may_start_campaigns(ann):
    assert may_start_campaigns(ann)
    assert not may_start_campaigns(AnonymousUser())
    SitePolicy.objects.create(starters=SitePolicy.Starters.CHOSEN)
    assert not may_start_campaigns(ann)
    assert may_start_campaigns(User(may_start_campaigns=True))
    assert may_start_campaigns(User(is_superuser=True))


def test_each_of_allauths_routes_has_an_audience():
    assert [p.name for p in allauth_patterns if not hasattr(p.callback, "audience")] == []
