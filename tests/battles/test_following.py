"""An open battle page keeps up with what the opponent does."""

from playwright.sync_api import expect

from campaign.battles.actions import playing
from tests.support.war import confirm, fight, make_war, report


def test_the_page_follows_the_opponent_until_something_is_typed(new_page):
    cast = make_war()
    battle = fight(cast)
    report(cast.player, battle)
    page = new_page(cast.player.user)
    page.goto(battle.get_absolute_url())
    playing.offer_dice(cast.enemy, battle)
    expect(page.get_by_text("Your opponent offers to settle it by dice.")).to_be_visible()

    report(cast.enemy, battle)
    page.get_by_text("Something is wrong").click()
    page.get_by_label("What is wrong?").fill("Half a thought")
    page.get_by_role("heading", level=1).click()
    confirm(battle, cast.enemy)
    for _ in range(2):
        page.wait_for_event("response", lambda response: "hx-refresh" in response.headers)
    expect(page.get_by_label("What is wrong?")).to_have_value("Half a thought")
