"""The demo's map on a slow phone: how soon it is drawn, and what it costs while it lies open."""

from collections.abc import Iterator
from http import HTTPStatus
from statistics import median
from urllib.parse import urlsplit

from django.conf import settings
from playwright.sync_api import Page, Request

from accounts.models import User
from benchmarks.browsing import chromium, signed_in
from benchmarks.figures import Figure, at_most
from benchmarks.hosting import installation
from benchmarks.reader import Reader
from benchmarks.timing import Watch
from campaign.core.models import Membership
from campaign.setup.demo import install
from tests.support.browser import PHONE, SET_HIDDEN

VISITS = 5
CPU_SLOWED = 4
BYTES_A_SECOND = 1_600_000 / 8
LATENCY_MS = 150
MINUTE_MS = 60_000
# The timer runs after the first frame that holds the land.
NOTE_DRAWING = """window.drawn = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        if (!document.querySelector(".map-land")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
})"""


def measure() -> Iterator[Figure]:
    with installation() as site, chromium() as browser:
        server = site.serve("--demo")
        (war,) = install.installed().values()
        seat, home = war.seats.get(role=Membership.Role.PLAYER), war.get_absolute_url()
        for code, name in settings.LANGUAGES:
            User.objects.filter(pk=seat.user_id or 0).update(language=code)
            first, later = [], []
            for _visit in range(VISITS + 1):
                with signed_in(browser, server.url, seat, **PHONE) as context:
                    page = slowed(context.new_page())
                    first.append(seconds_to_draw(page, home))
                    page.goto(war.url("battles:list"))
                    later.append(seconds_to_draw(page, home))
            yield at_most(f"The demo's map drawn, first visit: {name}", median(first[1:]), 1.8, "s")
            yield at_most(f"The demo's map drawn, later visit: {name}", median(later[1:]), 0.9, "s")
        page = signed_in(browser, server.url, seat, **PHONE).new_page()
        page.goto(home, wait_until="networkidle")
        for measure, is_hidden, limit in [("An idle map", False, 36), ("A hidden tab", True, 0)]:
            paths = _asked_in_a_minute(page, is_hidden)
            queries = sum(_queries_of(path, Reader(seat.user)) for path in paths)
            yield at_most(
                f"{measure}, a minute", queries, limit, "queries", f"{len(paths)} requests"
            )


def slowed(page: Page) -> Page:
    page.add_init_script(NOTE_DRAWING)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
    tools.send("Network.enable")
    speeds = {"downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND}
    tools.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": LATENCY_MS} | speeds
    )
    return page


def seconds_to_draw(page: Page, path: str) -> float:
    page.goto(path, wait_until="networkidle")
    page.wait_for_selector(".map-land")
    return float(page.evaluate("drawn")) / 1000


def _asked_in_a_minute(page: Page, is_hidden: bool) -> list[str]:
    paths = []

    def note(request: Request) -> None:
        if request.resource_type in ("xhr", "fetch"):
            paths.append("{0.path}?{0.query}".format(urlsplit(request.url)))

    if is_hidden:
        page.evaluate(SET_HIDDEN, True)
    page.on("request", note)
    page.wait_for_timeout(MINUTE_MS)
    page.remove_listener("request", note)
    return paths


def _queries_of(path: str, reader: Reader) -> int:
    """The server's queries cannot be counted from outside, so the request is made again here."""
    watch = Watch("poll")
    for _time in range(2):
        with watch.timing():
            reply = reader.client.get(path, headers={"HX-Request": "true"})
    if reply.status_code != HTTPStatus.NO_CONTENT:
        raise RuntimeError(f"An idle page asked for {path}, which gave {reply.status_code}")
    return watch.queries
