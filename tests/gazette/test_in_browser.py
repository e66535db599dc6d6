from campaign.turns.actions import mastering
from tests.gazette.play import after_dale

ALL_DRAWN = "[...document.images].every(image => image.complete && image.naturalWidth)"


def test_a_passer_by_reads_the_gazette_on_a_phone_and_prints_the_story(new_page, axe):
    cast = after_dale()
    page = new_page(phone=True)
    page.goto(cast.campaign.url("gazette:public_front"))
    assert page.locator("h1").inner_text() == "Reds routed Blues"
    page.locator(".photographs").scroll_into_view_if_needed()
    page.wait_for_function(f"() => {ALL_DRAWN}")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    axe(page)

    mastering.end(cast.master, [cast.player.side], "Enough")
    page.reload()
    axe(page)
    page.emulate_media(media="print")
    assert page.locator(".chapter").count() == 2
    assert page.get_by_text("till dusk").is_visible()
    assert page.locator(".button:visible").count() == 0
