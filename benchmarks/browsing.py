"""Chromium, on a site that the benchmark has started."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from benchmarks.reader import Reader
from campaign.core.models import Membership
from tests.support.browser import QUIET
from tests.support.programs import require


@contextmanager
def chromium() -> Iterator[Browser]:
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Playwright keeps a loop on this thread.
    program = require("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


def signed_in(browser: Browser, url: str, seat: Membership, **options: Any) -> BrowserContext:
    context = browser.new_context(base_url=url, **options)
    cookies = Reader(seat.user).client.cookies
    context.add_cookies([{"name": k, "value": c.value, "url": url} for k, c in cookies.items()])
    return context
