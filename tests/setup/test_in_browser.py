from allauth.account.models import EmailAddress
from playwright.sync_api import expect

from campaign.core.models import Campaign, Turn
from campaign.setup.actions import creating
from tests.setup.files import png
from tests.support.cast import make_user

STEPS = ("Sides", "Map", "Unit lists", "Armies", "Schedule", "House rules", "Invitations")


def test_from_sign_in_to_an_open_first_turn(new_page, axe):
    user = make_user("Olga")
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    page = new_page(phone=True)
    page.goto("/accounts/login/")
    page.fill("[name=login]", user.email)
    page.fill("[name=password]", "password")
    page.press("[name=password]", "Enter")
    page.get_by_role("link", name="New campaign").click()
    page.get_by_role("button", name="Next").click()
    for step in STEPS:
        expect(page.locator("h1")).to_have_text(step)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, step
        if step == "Sides":
            axe(page)
        if step == "Schedule":
            page.check("[name=schedule][value=interval]")
            page.fill("[name=orders_minutes_0]", "0")  # a fault that is then hidden
            page.check("[name=schedule][value=weekly]")
            page.select_option("[name=time_zone]", "Europe/Moscow")
            expect(page.locator(".timeline")).to_contain_text("21:00 MSK")
        page.locator(".wizard-buttons .primary").click()
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.locator(".map-drawing")).to_be_visible()
    campaign = Campaign.objects.get()
    assert (campaign.turn.number, campaign.turn.phase) == (1, Turn.Phase.ORDERS)
    assert campaign.time_zone == "Europe/Moscow"


def test_a_map_is_drawn_on_a_picture(new_page, axe, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    user = make_user("Olga")
    campaign = creating.create(user, "Our war", "provinces")
    page = new_page(user)
    page.goto(campaign.url("setup:sides"))
    page.get_by_label("Name").first.fill("Tver")
    page.locator("[data-goto='setup:map']").click()
    page.get_by_role("tab", name="Picture").click()
    page.set_input_files(
        "[name=picture-file]", {"name": "map.png", "mimeType": "image/png", "buffer": png()}
    )
    page.locator("#source-picture button").click()
    expect(page.locator("h1")).to_have_text("Map editor")
    viewport, lands = page.locator(".map-viewport"), page.locator(".map-land path")
    for x in (200, 350, 500):
        viewport.click(position={"x": x, "y": 200})
    expect(lands).to_have_count(3)

    page.get_by_label("Borders", exact=True).check()
    lands.first.click()
    expect(page.locator("[data-neighbour]")).to_have_count(2)
    page.get_by_label("Move", exact=True).check()
    viewport.click(position={"x": 400, "y": 350})
    page.get_by_label("Terrain", exact=True).first.check()
    page.locator("#tools").get_by_label("Marsh").check()
    viewport.press("ArrowLeft")
    viewport.press("Enter")
    expect(page.locator("#province [name=terrain]")).to_have_value("marsh")
    page.fill("#province [name=name]", "Torzhok")
    page.press("#province [name=name]", "Enter")
    expect(page.locator(".map-names")).to_contain_text("Torzhok")
    axe(page)

    # What is typed is saved by the next tap, or stays if it is refused.
    page.get_by_label("Select", exact=True).check()
    name = page.locator("#province [name=name]")
    name.fill("Staritsa")
    page.select_option("#index", label="Province 1")
    expect(name).to_have_value("Province 1")
    name.fill("staritsa")
    lands.last.click()
    expect(page.locator("#province")).to_contain_text("Another one has this name.")
    page.get_by_role("button", name="Discard the changes").click()
    expect(name).to_have_value("Province 1")
    name.fill("Rzhev")
    page.get_by_role("button", name="Finish editing").click()
    expect(page.locator("h1")).to_have_text("Map")

    assert {"Staritsa", "Rzhev"} < {province.name for province in campaign.provinces.all()}
    first, second, moved = campaign.provinces.order_by("pk")
    assert set(moved.borders.all()) == {first, second}
    assert moved.y > first.y == second.y
    assert all(side.armies.exists() for side in campaign.sides.all())
    assert campaign.sides.first().name == "Tver"
