"""The map's scripts, on a page that holds nothing else."""

from dataclasses import replace

import pytest
from django.http import HttpResponse
from django.template import RequestContext, Template
from django.urls import include, path
from PIL import Image
from playwright.sync_api import expect

from campaign.map import drawing
from campaign.map.drawing import Arrow, ArrowKind, Banner, Geography, Overlay, Place

pytestmark = pytest.mark.urls(__name__)

ROW = Geography(
    width=1300,
    height=600,
    provinces=[Place(key=f"p{n}", name=f"Land {n}", centre=(100 * n, 300)) for n in range(1, 13)],
)
OVERLAY = Overlay(banners=[Banner(province="p3", key="host", value=500, own=True)])
PAGE = """{% extends "base.html" %}{% block head %}{% include "map/_map_head.html" %}{% endblock %}
{% block content %}{% include "map/_map.html" %}
<a href="/map.svg" download data-download-png="map.png">Download as a picture</a>
<button class="button" hx-get="/order" hx-swap="none">Order</button>{% endblock %}"""


def map_page(request):
    svg = drawing.draw_map(drawing.draw_geography(ROW), OVERLAY)
    return HttpResponse(Template(PAGE).render(RequestContext(request, {"drawing": svg})))


def order(request):
    overlay = replace(OVERLAY, arrows=[Arrow(kind=ArrowKind.ATTACK, path=["p3", "p4"])])
    board = drawing.draw_geography(ROW)
    layers = drawing.draw_orders(board, overlay), drawing.draw_armies(board, overlay)
    return HttpResponse("".join(map(drawing.out_of_band, layers)))


def picture(request):
    return HttpResponse(drawing.standalone_svg(ROW, OVERLAY, "War"), content_type="image/svg+xml")


urlpatterns = [
    path("map", map_page),
    path("order", order),
    path("map.svg", picture),
    path("", include("campaign.urls")),
]


def open_map(new_page, **options):
    page = new_page(**options)
    page.goto("/map")
    page.evaluate("""() => {
        window.chosen = [];
        for (const type of ["map:army", "map:province"]) {
            document.addEventListener(type, (event) => chosen.push(`${type} ${event.detail.key}`));
        }
    }""")
    return page


def open_on_a_phone(new_page):
    page = open_map(new_page, phone=True)
    # Banners take their size for the new zoom only once the camera is at rest.
    page.wait_for_selector(".map-viewport:not(.map-moving) .map-sheet[style*='scale(3']")
    return page


def test_taps_and_keys_choose_but_a_drag_does_not(new_page, axe):
    page = open_map(new_page)
    page.locator("[data-army=host]").click()
    page.locator("path[data-province=p5]").click()
    box = page.locator("path[data-province=p6]").bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 25)
    page.mouse.down()
    page.mouse.move(box["x"] + 40, box["y"] + 25, steps=3)
    page.mouse.up()
    page.evaluate("import('/static/map/map.js').then((map) => map.highlight({province: 'p2'}))")
    for key in ("ArrowRight", "ArrowRight", "Enter", "Space"):
        page.keyboard.press(key)
    assert page.evaluate("chosen") == [
        "map:army host",
        "map:province p5",
        "map:province p3",
        "map:army host",
    ]
    axe(page)


def test_a_phone_opens_on_the_own_army_and_keeps_it_chosen_after_an_order(new_page):
    page = open_on_a_phone(new_page)
    banner = page.locator("[data-army=host]")
    expect(banner).to_be_in_viewport(ratio=1)
    assert banner.bounding_box()["width"] >= 28
    page.evaluate("import('/static/map/map.js').then((map) => map.highlight({army: 'host'}))")
    page.get_by_role("button", name="Order").tap()
    expect(page.locator("#map-orders .map-attack")).to_be_visible()
    expect(banner.locator(".map-halo")).to_be_visible()


def test_a_touch_that_just_misses_an_own_banner_chooses_it_unless_its_land_is_a_target(new_page):
    page = open_on_a_phone(new_page)
    box = page.locator("[data-army=host]").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(x + 10, y + 21)
    page.touchscreen.tap(x, y + 32)
    page.mouse.click(x + 10, y + 21)
    page.evaluate("import('/static/map/map.js').then((map) => map.highlight({targets: ['p3']}))")
    page.touchscreen.tap(x + 10, y + 21)
    assert page.evaluate("chosen") == ["map:army host", *["map:province p3"] * 3]


def test_the_map_downloads_as_a_png(new_page):
    page = open_map(new_page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a picture").click()
    with Image.open(download.value.path()) as image:
        assert image.format == "PNG"
        assert len(image.getcolors(1 << 24)) > 50
