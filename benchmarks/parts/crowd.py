"""Two large wars on one embedded process: every player's map is open, and some give orders."""

import re
import ssl
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from random import Random
from statistics import median, quantiles

import httpx

from benchmarks.figures import Figure, at_most, ms
from benchmarks.hosting import installation
from benchmarks.parts.pages import order_form
from benchmarks.positions import LARGE
from benchmarks.reader import CSRF_SECRET, Reader
from benchmarks.timing import Watch
from benchmarks.war import War
from campaign.core.models import Membership
from campaign.notifications.models import Mail
from campaign.provinces.orders.draft import draft_of

WARS = 2
SAVERS = 30
# As the page does, in use and at rest.
POLL_SECONDS, RESTING_POLL_SECONDS = 5, 15
# Each saver opens an army's panel and saves an order this often.
SAVE_SECONDS = 10
WARMING_SECONDS, MEASURED_SECONDS = 10, 90
# Unused over http, but each client would otherwise load the certificates for itself.
TLS = ssl.create_default_context()
KEPT = httpx.Limits(keepalive_expiry=60)
HIDDEN_FIELD = re.compile(r'<input type="hidden"[^>]* name="(\w+)" value="([^"]*)"')


class Tab:
    """A player's open map. Like the page, it sends back the versions that it was last given."""

    def __init__(self, seat: Membership, floor: Watch) -> None:
        self.seat, reader = seat, Reader(seat.user)
        fields = _fields(reader.get(seat.campaign.url("turns:home"), Watch("map")))
        self.versions = {name: fields[name] for name in ("stage", "seen", "sheet", "remark")}
        cookies = "; ".join(f"{name}={each.value}" for name, each in reader.client.cookies.items())
        self.headers = {"Cookie": cookies, "HX-Request": "true", "X-CSRFToken": CSRF_SECRET}
        self.follow = seat.campaign.url("provinces:follow")
        reader.touch_floor(floor, 3)

    def poll(self, web: httpx.Client) -> None:
        reply = self.take(web.get(self.follow, params=self.versions, headers=self.headers))
        if "HX-Redirect" in reply.headers or "HX-Trigger" in reply.headers:
            raise RuntimeError("More than the sheets has changed")

    def take(self, reply: httpx.Response) -> httpx.Response:
        if reply.status_code not in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
            raise RuntimeError(f"{reply.url} gave {reply.status_code}: {reply.text[:500]}")
        self.versions["sheet"] = _fields(reply.text).get("sheet", self.versions["sheet"])
        return reply


class Saver:
    """Changes the order of an army that nobody else touches, to and fro."""

    def __init__(self, tab: Tab, number: int) -> None:
        campaign, side = tab.seat.campaign, tab.seat.side
        assert side is not None
        draft = draft_of(campaign, side)
        army = sorted(draft.plan.armies.keys() & draft.sight.view.armies.keys())[number]
        self.tab, self.orders = tab, [order_form(draft, army)["order"], "hold:"]
        self.panel, self.path = (campaign.url(f"provinces:{to}", army) for to in ("army", "order"))
        self.seconds: list[float] = []

    def save(self, web: httpx.Client) -> None:
        tab = self.tab
        fields = _fields(tab.take(web.get(self.panel, headers=tab.headers)).text)
        form = {name: fields[name] for name in ("turn", "revision", "troops")}
        form |= {"sheet": tab.versions["sheet"], "order": self.orders[len(self.seconds) % 2]}
        started = time.perf_counter()
        reply = web.post(self.path, data=form, headers=tab.headers)
        self.seconds.append(time.perf_counter() - started)
        tab.take(reply)


def measure() -> Iterator[Figure]:
    floor, tabs, savers = Watch("floor"), [], []
    for war in [War(LARGE) for _ in range(WARS)]:
        war.give_orders(war.opening_orders)
        seats = war.campaign.seats.active().exclude(side=None)
        players = [Tab(seat, floor) for seat in seats]
        savers += [Saver(tab, number) for number, tab in enumerate(players[: SAVERS // WARS])]
        tabs += players
    Mail.objects.update(status=Mail.Status.SENT)
    in_use = {saver.tab for saver in savers}
    chores = [(t.poll, POLL_SECONDS if t in in_use else RESTING_POLL_SECONDS) for t in tabs]
    chores += [(saver.save, SAVE_SECONDS) for saver in savers]
    with installation() as site, ThreadPoolExecutor(len(chores)) as pool:
        url = site.serve().url
        start = time.monotonic() + 2
        for work in [pool.submit(_repeat, url, start, n, *each) for n, each in enumerate(chores)]:
            work.result()
    seconds = [
        each for saver in savers for each in saver.seconds[WARMING_SECONDS // SAVE_SECONDS :]
    ]
    slow = quantiles(seconds, n=20)[-1]
    detail = f"{ms(slow)}; median {ms(median(seconds))}; floor {ms(floor.seconds)}"
    measure = f"A save among {len(tabs)} open maps and {len(savers)} savers, 95th percentile"
    yield at_most(measure, slow / floor.seconds, 50, "floors", detail)


def _repeat(
    url: str, start: float, seed: int, chore: Callable[[httpx.Client], None], every: int
) -> None:
    """On a connection of its own, at a seeded moment within each period."""
    random = Random(seed)
    with httpx.Client(base_url=url, trust_env=False, verify=TLS, limits=KEPT, timeout=60) as web:
        for period in range(0, WARMING_SECONDS + MEASURED_SECONDS, every):
            time.sleep(max(0, start + period + random.uniform(0, every) - time.monotonic()))
            chore(web)


def _fields(html: str) -> dict[str, str]:
    return dict(HIDDEN_FIELD.findall(html))
