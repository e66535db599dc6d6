"""The browser fixtures must notice what they promise to, or every browser test is worth less."""

import pytest
from django.http import HttpResponse
from django.urls import path

from accounts.models import User

PAGE = "<!doctype html><html lang=en><title>Page</title><link rel=icon href=data:,><main>{}</main>"
urlpatterns = [
    path("who", lambda request: HttpResponse(PAGE.format(request.user.pk))),
    path(
        "inline", lambda request: HttpResponse(PAGE.format("<script>1</script><button></button>"))
    ),
    path("broken", lambda request: HttpResponse("Broken", status=500)),
]
pytestmark = pytest.mark.urls(__name__)


def test_a_page_is_signed_in_and_phone_sized(new_page, axe):
    user = User.objects.create(username="anna")
    page = new_page(user, phone=True)
    page.goto("/who")
    assert page.inner_text("main") == str(user.pk)
    assert page.evaluate("screen.width") == 360
    axe(page)


def test_violations_and_server_errors_are_noticed(new_page, browser_problems, axe):
    page = new_page()
    page.goto("/inline")
    with pytest.raises(AssertionError, match="button-name"):
        axe(page)
    page.goto("/broken")
    assert any(problem.startswith("console: CSP") for problem in browser_problems)
    assert any(problem.startswith("500") for problem in browser_problems)
    browser_problems.clear()
