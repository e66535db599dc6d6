"""What a player sees of a campaign's home before he scrolls."""

import pytest
from playwright.sync_api import expect

from tests.grid import field
from tests.invasions.play import make_duel, make_league
from tests.provinces.wars import make_mapped_war
from tests.support.cast import seat_cast

LAPTOP = {"width": 1360, "height": 850}
FINGERTIP = 44


def make_grid():
    campaign = field.new_campaign()
    campaign.schedule = "interval"
    campaign.save()
    return field.start(seat_cast(campaign))


def open_home(new_page, cast, **options):
    page = new_page(cast.player.user, language="ru", **options)
    page.goto(cast.campaign.get_absolute_url())
    return page


def is_in_sight(page, selector):
    expect(page.locator(selector).first).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("make", "parts", "deadlines"),
    [
        (lambda: make_mapped_war(armies=8), [".map", ".map-legend", "[data-row]", "#ready"], 1),
        (make_grid, [".grid-drawing", ".grid-units li", "#ready"], 1),
        (make_league, [".map", "#declare button"], 0),
        (lambda: make_duel().cast, [".tracker-road", "#move"], 1),
    ],
    ids=["war", "grid", "league", "invasion"],
)
def test_the_map_and_the_orders_fit_a_laptop_and_duties_lead_on_a_phone(
    new_page, axe, make, parts, deadlines
):
    page = open_home(new_page, make(), viewport=LAPTOP)
    for part in parts:
        is_in_sight(page, part)
    assert page.locator(parts[0]).bounding_box()["y"] < 130
    expect(page.locator("#standing time, #move time")).to_have_count(deadlines)
    axe(page)

    page.set_viewport_size({"width": 360, "height": 740})
    head, drawn = (page.locator(part).bounding_box() for part in ("#standing", parts[0]))
    assert head["y"] + head["height"] <= drawn["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    if "#move" not in parts:  # the invasion's next move comes before its road
        assert drawn["y"] < 260


def test_a_phone_opens_the_grid_on_a_squad_that_a_finger_can_hit(new_page):
    cast = make_grid()
    page = open_home(new_page, cast, phone=True)
    is_in_sight(page, "[data-squad=levy]")
    page.locator(".grid-units [data-choose=guard]").tap()
    expect(page.locator("#sheet h2")).to_contain_text("Guard")
    page.locator("#grid-viewport").scroll_into_view_if_needed()
    is_in_sight(page, "[data-squad=guard]")
    plate = page.locator("[data-squad=hunters] rect").first.bounding_box()
    assert plate["width"] >= FINGERTIP - 0.5
    page.locator("#grid-zoom").uncheck()
    assert page.locator(".grid-drawing").bounding_box()["width"] <= 360
