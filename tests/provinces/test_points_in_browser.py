from playwright.sync_api import expect

from tests.history.play import step
from tests.support import war
from tests.support.points import make_points_war


def test_points_are_regrouped_and_a_game_is_reported_in_three_taps(new_page, axe):
    cast = make_points_war()
    page = new_page(cast.player.user, phone=True)
    page.goto(cast.campaign.get_absolute_url())
    page.locator("[data-row=r1]").click()
    page.get_by_role("button", name="Regroup").click()
    page.get_by_label("Points to transfer").fill("200")
    page.get_by_role("button", name="Transfer").click()
    expect(page.locator("[data-row=r2] .army-value")).to_have_text("400")
    page.locator("[data-row=r1]").click()
    page.locator("[value='attack:d']").click()
    expect(page.locator("[data-row=r1]")).to_contain_text("Dale")
    step(cast.master)

    battle = war.battle_at(cast, "d")
    battle.party("red").players.set([cast.player])
    page.goto(battle.get_absolute_url())
    expect(page.locator("#briefing .stat.gold")).to_contain_text("3555")
    expect(page.locator("#briefing .stat.gold")).to_be_in_viewport(ratio=1)
    axe(page)
    page.get_by_role("link", name="Report the battle").click()
    page.get_by_text("Victory for Reds").click()
    axe(page)
    page.get_by_role("button", name="Send the report").click()
    expect(page.locator("#result h2")).to_have_text("Victory for Reds")
