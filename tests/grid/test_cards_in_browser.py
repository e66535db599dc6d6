"""A live event's way in: the laptop's address, a printed card and a phone."""

import re
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.visitor import owner_password

HOST = "127.0.0.2"
SET_UP = """
from accounts.models import User
from campaign.core.models import Membership
from campaign.grid.actions import cards
from campaign.turns.actions import mastering
from tests.grid.field import new_campaign
campaign = new_campaign()
owner = User.objects.get(username="owner")
master = campaign.seats.create(user=owner, role=Membership.Role.MASTER)
cards.issue(master)
mastering.start(master)
print(campaign.url("grid:cards"))
"""


def test_a_cards_picture_signs_a_phone_in_at_the_address_given_to_serve(installation, browser):
    server = installation.serve("--host", HOST)
    site, sheet = f"http://{HOST}:{server.port}", installation.python(SET_UP)
    with browser.new_context() as laptop, browser.new_context() as phone:
        page = laptop.new_page()
        page.goto(site + sheet)
        page.locator("[name=login]").fill("owner")
        page.locator("[name=password]").fill(owner_password(server.output))
        page.keyboard.press("Enter")
        picture = page.locator(".grid-cards .card", has_text="Riders").screenshot()
        (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(picture)))
        assert re.fullmatch(rf"{site}/card/[\w-]+/", code.text)

        page = phone.new_page()
        page.goto(code.text)
        page.get_by_role("button", name="Lead this squad").click()
        page.locator("#sheet [value=rest]").check()
        page.get_by_role("button", name="Save the order").click()
        expect(page.locator(".grid-units > li", has_text="Riders")).to_contain_text("Rest")
