"""Chromium on a live server. A script error, a CSP violation or a server error fails the test."""

import os
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright
from pytest_django.live_server_helper import LiveServer

from tests.support.programs import free_port, require

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP: ${event.violatedDirective} refused ${event.blockedURI}`))"""
# To a headless browser every tab is in front.
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
# Chromium and htmx log every 4xx, but a refusal in words is the site working as it should.
REFUSAL = re.compile(r"(status of|Response Status Error Code) 4\d\d")


@pytest.fixture(scope="session")
def live_server():
    server = LiveServer(f"127.0.0.1:{free_port()}")
    yield server
    server.stop()


@pytest.fixture(scope="session")
def browser():
    chromium = require("chromium", "chromium-browser", "google-chrome")
    # Playwright keeps an event loop on this thread. Django would take that for async code, refuse
    # queries, and hand out a second connection that nobody closes.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    connection = connections["default"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        connections["default"] = connection
        expect.set_options(timeout=15_000)
        yield browser
        browser.close()


@pytest.fixture
def browser_problems():
    """What has gone wrong in any page. A test that provokes a problem checks it and clears this."""
    problems = []
    yield problems
    if problems:
        pytest.fail("The browser met problems:\n" + "\n".join(problems), pytrace=False)


@pytest.fixture
def new_page(browser, live_server, transactional_db, browser_problems, settings):
    """`new_page(user).goto("/path")`: a browser of that person's own. Options go to Playwright."""
    settings.SITE_URL = live_server.url
    contexts = []

    def open_page(user=None, phone=False, language="en", **options):
        options = (PHONE if phone else DESKTOP) | options
        context = browser.new_context(base_url=live_server.url, locale=language, **options)
        contexts.append(context)
        _watch(context, browser_problems)
        if user:
            client = Client()
            client.force_login(user)
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
            context.add_cookies([cookie | {"url": live_server.url}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


def _watch(context, problems):
    def on_console(message):
        if message.type == "error" and not REFUSAL.search(message.text):
            problems.append(f"console: {message.text}")

    def on_response(response):
        if response.status >= (400 if "/static/" in response.url else 500):
            problems.append(f"{response.status}: {response.url}")

    context.add_init_script(REPORT_VIOLATIONS)
    context.on("console", on_console)
    context.on("response", on_response)
    context.on("weberror", lambda event: problems.append(f"script: {event.error}"))


def axe_findings(page, **options):
    """Whatever axe finds serious or critical in the page as it stands."""
    options |= {"resultTypes": ["violations"], "preload": False}
    # Half a megabyte of script is sent to each page only once.
    axe = Axe(axe_script="null") if page.evaluate("Boolean(window.axe?.run)") else Axe()
    return [
        f"{violation['id']}: {node['html']}\n{node['failureSummary']}"
        for violation in axe.run(page, options=options).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def assert_accessible(page):
    found = axe_findings(page)
    assert not found, f"axe on {page.url}:\n" + "\n".join(found)


@pytest.fixture
def axe():
    return assert_accessible
