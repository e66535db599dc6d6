"""The system's own Firefox and WebKit. Playwright drives only the builds that it downloads."""

import json
import os
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.test import Client

from tests.support.programs import Program, free_port, require, wait_until

# Narrow enough for a phone's layout. Firefox's window cannot be as narrow as a phone.
WIDTH, HEIGHT = 600, 900
CENTRE = """
    const found = [...document.querySelectorAll(selector)].find(
        (each) => each.textContent.includes(text) && each.getClientRects().length);
    if (!found || document.readyState !== "complete") return null;
    found.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const box = found.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);"""


class Window:
    """What a walk needs of a browser. A tap is the pointer's, so it hits whatever is on top."""

    def __init__(self, driver, navigate, click_at):
        self.driver, self.navigate, self.click_at = driver, navigate, click_at

    def open(self, user, path, settings):
        client = Client()
        client.force_login(user)
        self.navigate(f"{settings.SITE_URL}/accounts/login/")
        self.driver.delete_all_cookies()
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
        self.driver.add_cookie(cookie | {"path": "/"})
        self.navigate(settings.SITE_URL + path)

    def run(self, script):
        return self.driver.execute_script(script)

    def find(self, selector, text=""):
        """Wait for an element with this text, and give its centre once that has come to rest."""
        script = f"const [selector, text] = {json.dumps([selector, text])};{CENTRE}"
        return wait_until(
            lambda: (centre := self.run(script)) == self.run(script) and centre,
            what=f"{selector} {text}",
        )

    def tap(self, selector, text=""):
        self.click_at(*self.find(selector, text))

    def type(self, selector, text):
        self.find(selector)
        self.driver.find_element("css selector", selector).send_keys(text)


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette

    driver = Marionette(
        bin=require("firefox-esr", "firefox"),
        app="fxdesktop",
        port=free_port(),
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
        prefs={"intl.accept_languages": "en"},
    )

    def click_at(x, y):
        mouse = driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).click().perform()

    try:
        driver.start_session()
        driver.set_window_rect(width=WIDTH, height=HEIGHT)
        yield Window(driver, driver.navigate, click_at)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    from selenium import webdriver
    from selenium.webdriver.common.actions.action_builder import ActionBuilder

    options = webdriver.WebKitGTKOptions()
    folders = sorted(Path("/usr/lib").glob("*/webkit*gtk-*"))
    options.binary_location = require("MiniBrowser", folders=folders)
    options.add_argument("--automation")
    # Given the driver's path, Selenium downloads nothing.
    path = require("WebKitWebDriver")

    def click_at(x, y):
        actions = ActionBuilder(driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    command = [require("Xvfb"), "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1280x1024x24"]
    with Program(command, folder / "screen.log", ready="") as screen:
        number = wait_until(lambda: re.search(r"^\d+$", screen.output, re.MULTILINE))[0]
        env = os.environ | {"DISPLAY": f":{number}", "HOME": str(folder), "LANG": "C.UTF-8"}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # slow where there is no graphics card
        service = webdriver.WebKitGTKService(path, port=free_port(), env=env)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield Window(driver, driver.get, click_at)


@pytest.fixture(scope="module", params=[firefox, webkit])
def other_browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as window:
        yield window


@pytest.fixture
def visit(other_browser, live_server, transactional_db, settings):
    """`visit(user, "/path")` gives the window. The test runs in Firefox, and again in WebKit."""
    settings.SITE_URL = live_server.url

    def open_page(user, path):
        other_browser.open(user, path, settings)
        return other_browser

    yield open_page
    other_browser.navigate("about:blank")
