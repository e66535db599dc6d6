import re

import pytest
from playwright.sync_api import expect

from campaign.notifications.actions.sending import send_due
from campaign.provinces.orders.storage import orders_of
from tests.support.war import attack, make_war


@pytest.mark.quick
def test_three_taps_lead_from_the_turn_mail_to_a_saved_order(new_page, smtp):
    cast = make_war()
    page = new_page(cast.player.user, phone=True)
    send_due()
    (mail,) = (each for each in smtp.messages if each["To"] == cast.player.user.email)

    page.goto(re.search(r"Give orders: (\S+)", mail.get_body(["plain"]).get_content())[1])
    page.locator("[data-row=r1]").tap()
    page.get_by_role("group", name="Dale").get_by_role("button", name="Attack").tap()

    expect(page.locator("[data-row=r1]")).to_contain_text("Attack → Dale")
    assert orders_of(cast.campaign.turn)["red"].armies["r1"] == attack("d")
