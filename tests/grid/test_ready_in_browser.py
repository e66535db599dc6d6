from playwright.sync_api import expect

from campaign.core.models import Campaign
from tests.grid.field import new_campaign, start
from tests.support.cast import seat_cast


def test_each_teammate_presses_his_own_ready(new_page):
    cast = seat_cast(new_campaign())
    Campaign.objects.update(own_ready=True)
    start(cast)
    page = new_page(cast.player.user, phone=True)
    page.goto(cast.campaign.get_absolute_url())
    awaited = page.get_by_text("Awaited", exact=True)
    expect(awaited).to_have_count(2)
    page.get_by_role("button", name="I am ready").click()
    expect(awaited).to_have_count(1)
    page.locator("#ready").click()
    expect(awaited).to_have_count(2)
