"""Every page of the walk fits a phone in Russian, the longer language, and passes axe."""

from functools import cache

import pytest
from django.test import Client

from campaign.provinces.urls import wizard_patterns
from tests.access.routes import address, all_routes, arguments_from
from tests.support.browser import PHONE, axe_findings
from tests.support.cast import make_user
from tests.support.war import make_war

# Admin draws these alike for every model, so one model's will do.
ALIKE = ("_history", "_delete")
ROUTES = [
    route
    for route in all_routes()
    if not (route.model and route.name.endswith(ALIKE)) or "map_army" in route.name
]
WITHOUT_PAGES = {"core", "hosting", "map"}  # polls, pictures and parts of pages
GROUPS = [(group, True) for group in sorted({route.group for route in ROUTES} - WITHOUT_PAGES)]
# These are steps of the wizard, so they are also looked at before the start.
RULESETS_STEPS = {f"provinces:{pattern.name}" for pattern in wizard_patterns}
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@pytest.mark.walk
@pytest.mark.parametrize(("group", "started"), [*GROUPS, ("setup", False)])
def test_each_page_fits_a_phone_and_is_accessible_in_light_and_dark(group, started, new_page):
    cast = make_war(start=started)
    phone_of = cache(lambda user: new_page(user, phone=True, language="ru"))
    pages = list(pages_of(group, cast))
    assert pages
    faults = [f"{url}: {fault}" for url, user in pages for fault in look(phone_of(user), url)]
    assert not faults, "\n".join(faults)


def pages_of(group, cast):
    """Each address that gives a whole page, with the least privileged person who gets it."""
    arguments = arguments_from(group.removeprefix("admin-"), cast)
    clients = {None: Client()}
    for user in (cast.player.user, cast.master.user, make_user("Owner", is_superuser=True)):
        clients[user] = Client()
        clients[user].force_login(user)
    steps = RULESETS_STEPS if cast.campaign.is_in_setup else ()
    routes = [route for route in ROUTES if route.group == group or route.name in steps]
    for url in (address(route, cast, arguments) for route in routes):
        for user, client in clients.items():
            response = client.get(url)
            if response.status_code == 200:
                if b"<html" in response.getvalue()[:200]:
                    yield url, user
                break


def look(page, url):
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    page.goto(url)
    width = page.evaluate("document.documentElement.scrollWidth")
    if width > PHONE["viewport"]["width"]:
        yield f"{width} px wide"
    yield from axe_findings(page)
    page.emulate_media(color_scheme="dark")
    yield from (f"in dark, {each}" for each in axe_findings(page, runOnly=COLOUR_RULES))
