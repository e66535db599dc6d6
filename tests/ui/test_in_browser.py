import re

import pytest
from playwright.sync_api import expect

from accounts.models import User

pytestmark = pytest.mark.urls("tests.ui.specimen")


@pytest.fixture
def phone(new_page):
    page = new_page(phone=True)
    page.goto("/specimen/")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_components_are_accessible_and_fit_a_phone(new_page, axe, scheme):
    page = new_page(User.objects.create_user("ann"), phone=True, color_scheme=scheme)
    for path in ("/specimen/", "/accounts/profile/"):
        page.goto(path)
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_controls(phone):
    for _ in range(3):
        press(phone, "Increase")
    expect(phone.get_by_label("Fallen")).to_have_value("2")

    phone.get_by_role("tab", name="Letters").press("ArrowRight")
    expect(phone.get_by_role("tabpanel")).to_have_text("Nothing is archived.")

    phone.get_by_text("More").click()
    expect(phone.get_by_role("link", name="Desk")).to_be_visible()
    phone.keyboard.press("Escape")
    expect(phone.get_by_role("link", name="Desk")).to_be_hidden()


def test_copying_needs_no_clipboard_api(phone):
    phone.evaluate("delete Navigator.prototype.clipboard")
    press(phone, "Copy")
    expect(phone.locator(".toast")).to_have_text("Copied.")
    phone.get_by_label("Title").press("ControlOrMeta+v")
    expect(phone.get_by_label("Title")).to_have_value("secret link")


def test_a_grave_step_is_taken_only_when_confirmed(phone):
    posts = []
    phone.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    for button in ("Burn", "Disband"):
        press(phone, button)
        press(phone, "Cancel")
    for button, answer in (("Burn", "Answered 200"), ("Disband", "Answered 201")):
        press(phone, button)
        press(phone, "Confirm")
        expect(phone.get_by_text(answer)).to_be_visible()
    assert len(posts) == 2


def test_every_outcome_of_a_request_is_shown(phone, browser_problems):
    press(phone, "Save")
    expect(phone.locator(".toast.success")).to_have_text("Сохранено <b>")
    press(phone, "Close")

    press(phone, "Invalid")
    expect(phone.locator("#answer")).to_have_text("Answered 422")

    press(phone, "Gone")
    expect(phone.locator(".toast.error")).to_contain_text("no longer possible")
    expect(phone.locator("#answer")).to_have_text("Answered 422")
    press(phone, "Close")

    phone.context.set_offline(True)
    press(phone, "Save")
    expect(phone.locator(".toast.error")).to_contain_text("not answering")
    assert phone.locator(".toast.error").bounding_box()["y"] < 50
    expect(phone.locator("html")).not_to_have_class("is-working")
    assert all(re.search("DISCONNECTED|htmx:", problem) for problem in browser_problems)
    browser_problems.clear()


def test_a_signed_out_request_leads_to_the_whole_sign_in_page(phone):
    press(phone, "Peek")
    expect(phone).to_have_url(re.compile(r"/accounts/login/\?next=/specimen/$"))


def test_a_signed_out_post_asks_for_the_sign_in_over_the_page(phone):
    press(phone, "Private")
    expect(phone.get_by_role("dialog", name="Sign in again")).to_be_visible()


def test_the_browsers_zone_is_adopted(new_page):
    user = User.objects.create_user("ann")
    page = new_page(user, timezone_id="Europe/Moscow")
    page.goto("/specimen/")
    page.reload()
    expect(page.locator("time").first).to_contain_text("MSK")
