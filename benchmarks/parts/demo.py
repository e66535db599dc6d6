"""The demo under `voevoda serve`, as a newcomer meets it in Chromium."""

import subprocess
from collections.abc import Iterator
from http import HTTPStatus

from django.conf import settings
from playwright.sync_api import Page, Request

from accounts.models import User
from benchmarks.browsing import chromium, signed_in
from benchmarks.figures import Figure, under
from benchmarks.hosting import installation
from benchmarks.parts.pages import order_form
from benchmarks.reader import CSRF_SECRET
from campaign.battles.actions import playing
from campaign.battles.models import Battle
from campaign.core.models import Campaign, Membership, Turn
from campaign.provinces.orders.draft import draft_of
from campaign.setup.demo import install
from tests.support.programs import wait_until

TURNS = 5


def measure() -> Iterator[Figure]:
    with installation() as site, chromium() as browser:
        server = site.serve("--demo")
        (war,) = install.installed().values()
        seat = war.seats.get(role=Membership.Role.PLAYER)
        for code, name in settings.LANGUAGES:
            User.objects.filter(pk=seat.user_id or 0).update(language=code)
            page = signed_in(browser, server.url, seat).new_page()
            weight = _bytes_of_visit(page, war.get_absolute_url()) / 1000
            yield under(f"First visit to the demo's map, compressed: {name}", weight, 250, "KB")
        for _turn in range(TURNS):
            _play_turn(page, seat)
        for each in Membership.objects.exclude(user=None):
            _look_around(signed_in(browser, server.url, each).new_page(), each.campaign)
        memory = _resident_bytes(server.process.pid) / 1e6
        yield under("The embedded process after playing the demo", memory, 200, "MB")


def _bytes_of_visit(page: Page, path: str) -> int:
    """All that crosses the wire to the browser, headers included."""
    finished: list[Request] = []
    page.on("requestfinished", lambda request: finished.append(request))
    page.goto(path, wait_until="networkidle")
    page.wait_for_selector(".map-land")
    sizes = [request.sizes() for request in finished]
    return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)


def _play_turn(page: Page, seat: Membership) -> None:
    campaign = Campaign.objects.get(pk=seat.campaign_id)
    turn, side = campaign.turn, seat.side
    assert turn is not None and side is not None
    if campaign.has_ended or campaign.sides.get(pk=side.pk).is_out:
        return
    page.goto(campaign.get_absolute_url())
    for army in draft_of(campaign, side).plan.armies:
        _post(
            page, campaign.url("provinces:order", army), order_form(draft_of(campaign, side), army)
        )
    _post(page, campaign.url("provinces:ready"), {"turn": turn.key, "ready": "on"})
    this = Turn.objects.filter(pk=turn.pk)
    wait_until(this.exclude(phase=Turn.Phase.ORDERS).exists)
    for battle in turn.battles.open().filter(parties__players=seat).with_parties():
        party = battle.party_played_by(seat)
        if party and party.must_choose:
            playing.choose(seat, battle, None)
        # The site springs its own ambushes a moment after the step.
        wait_until(turn.battles.filter(pk=battle.pk).exclude(status=Battle.Status.PREPARING).exists)
        page.goto(battle.get_absolute_url())
        _post(page, campaign.url("battles:dice", battle.key), {})
    wait_until(this.filter(phase=Turn.Phase.CLOSED).exists)
    page.goto(campaign.url("turns:latest_report"))


def _post(page: Page, path: str, form: dict[str, str]) -> None:
    headers = {"HX-Request": "true", "X-CSRFToken": CSRF_SECRET}
    response = page.request.post(path, form={**form}, headers=headers)
    if response.status >= HTTPStatus.BAD_REQUEST:
        raise RuntimeError(f"{path} gave {response.status}: {response.text()[:500]}")


def _look_around(page: Page, campaign: Campaign) -> None:
    """Every page in the campaign's navigation."""
    page.goto(campaign.get_absolute_url())
    links = page.locator("nav a[href^='/']").all()
    for path in {link.get_attribute("href") for link in links}:
        page.goto(str(path))
    page.context.close()


def _resident_bytes(pid: int) -> int:
    return 1024 * int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))
