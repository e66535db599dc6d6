"""What was typed outlives a sign-in that lapses."""

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from campaign.diplomacy.models import Letter, Remark

OURS = {"Origin": "http://testserver"}
LETTER = {"subject": "Terms", "body": "Yield <b>now</b>"}
KEPT = 'name="body" value="Yield &lt;b&gt;now&lt;/b&gt;"'


def test_a_form_comes_back_without_its_passwords_and_files(cast, client):
    form = LETTER | {"password": "ford-of-crows", "photo": SimpleUploadedFile("ford.jpg", b"1")}
    page = client.post(cast.campaign.url("diplomacy:write"), form, headers=OURS)
    assert page.status_code == 403
    assert "no-store" in page["Cache-Control"]
    assert KEPT in page.text
    assert "again afterwards: ford.jpg" in page.text
    assert "ford-of-crows" not in page.text


def test_a_form_of_admin_comes_back(cast, client):
    url = reverse("admin:core_side_change", args=[cast.player.side_id])
    assert KEPT in client.post(url, LETTER, headers=OURS).text


@pytest.mark.parametrize("origin", ["http://testserver", "https://elsewhere.example", "null", ""])
def test_a_void_token_is_renewed_only_for_our_own_pages(cast, origin):
    client = Client(enforce_csrf_checks=True, headers={"Origin": origin} if origin else {})
    client.force_login(cast.player.user)
    page = client.post(cast.campaign.url("diplomacy:write_to_masters"), LETTER)
    assert page.status_code == 403
    assert (KEPT in page.text) == (origin == "http://testserver")
    assert not Letter.objects.filter(body=LETTER["body"]).exists()


def test_he_signs_in_and_sends_it_again(cast, new_page, axe):
    def sign_in(password, name="player"):
        page.get_by_label("Username or e-mail").fill(name)
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Sign in").click()

    page = new_page(cast.player.user, phone=True)
    page.goto(cast.campaign.url("diplomacy:write_to_masters"))
    page.fill("[name=subject]", "Terms")
    page.fill("[name=body]", "Yield now,\nor else")
    Session.objects.all().delete()
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_label("Password")).to_be_visible()
    sign_in("password")
    expect(page.get_by_text("You are signed in as Player.")).to_be_visible()
    page.get_by_role("button", name="Send it again").click()
    expect(page.get_by_text("Sent.")).to_be_visible()
    assert Letter.objects.latest("pk").body.splitlines() == ["Yield now,", "or else"]

    page.goto(cast.campaign.url("diplomacy:council"))
    page.fill("[name=body]", "Hold the ford")
    Session.objects.all().delete()
    page.get_by_role("button", name="Send").click()
    sign_in("password", cast.enemy.user.username)
    expect(page.get_by_text("opened with another account")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()
    with page.expect_response("**/sign-in-again/*"):
        page.get_by_role("button", name="Send").click()
    expect(page.locator("#sign-in")).to_have_count(0)
    assert not Remark.objects.exists()

    Session.objects.all().delete()
    page.get_by_role("button", name="Send").click()
    sign_in("a slip")
    expect(page.get_by_role("dialog")).to_contain_text("not correct")
    axe(page)
    sign_in("password")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".remarks")).to_contain_text("Hold the ford")
    assert Remark.objects.filter(body="Hold the ford").count() == 1
