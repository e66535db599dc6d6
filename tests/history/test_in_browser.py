from playwright.sync_api import expect

from tests.history.play import pass_turns, win_dale
from tests.support.war import make_war


def test_the_slider_steps_and_plays_on_a_phone(new_page, axe):
    cast = make_war()
    win_dale(cast)
    pass_turns(cast)
    page = new_page(cast.player.user, phone=True, language="ru")
    page.goto(cast.campaign.url("history:replay"))
    frame = page.locator("[data-frame]")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    axe(page)

    page.locator("[data-step='-1']").click()
    expect(frame).to_have_attribute("data-frame", "1")
    expect(page.get_by_text("We came at dawn.")).to_be_visible()
    page.get_by_role("slider").press("Home")
    expect(frame).to_have_attribute("data-frame", "0")
    expect(page.locator("output")).to_have_text("Начало")

    page.locator("[data-play]").click()
    expect(frame).to_have_attribute("data-frame", "2", timeout=20_000)
    expect(page.locator("[data-play]")).to_have_attribute("aria-pressed", "false")
    assert page.url.endswith("?turn=2")
