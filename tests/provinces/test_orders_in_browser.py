import gzip
import re

from django.utils import timezone
from playwright.sync_api import expect

from campaign.core.locking import touch
from campaign.core.models import Membership
from campaign.diplomacy.actions.council import speak
from campaign.orders import sheets
from campaign.orders.models import Entry
from campaign.provinces.orders import actions
from campaign.provinces.orders.storage import orders_of
from campaign.rules.provinces import HOLD
from tests.provinces.wars import make_mapped_war
from tests.support.browser import SET_HIDDEN
from tests.support.programs import wait_until
from tests.support.war import attack, make_war, move

COUNT_REQUESTS = """window.requestsSent = 0;
    document.addEventListener("htmx:beforeSend", () => requestsSent++)"""


def open_table(new_page, **options):
    cast = make_war()
    page = new_page(cast.player.user, **options)
    page.goto(cast.campaign.get_absolute_url() + "#orders")
    return cast, page


def button(page, name):
    return page.locator("#chosen").get_by_role("button", name=name, exact=True)


def ask_for_news(page):
    page.evaluate("htmx.trigger(document.body, 'war:ask')")


def test_a_thumb_gives_orders_on_a_phone(new_page, axe):
    cast, page = open_table(new_page, phone=True)
    page.locator("[data-row=r1]").tap()
    expect(page.locator(".map-target")).to_have_count(1)
    panel, drawing = (page.locator(part).bounding_box() for part in ("#chosen", ".map"))
    assert 0 <= drawing["y"] < drawing["y"] + drawing["height"] <= panel["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    axe(page)
    page.get_by_role("group", name="Dale").get_by_role("button", name="Scout").tap()
    expect(page.locator("#chosen output")).to_have_text("30")
    button(page, "Increase").tap()
    expect(page.locator("#chosen output")).to_have_text("40")
    button(page, "Send scouts").tap()
    expect(page.locator("#map-orders .map-scout")).to_have_count(1)
    assert orders_of(cast.campaign.turn)["red"].armies["r1"].scouts == {"r1a": 4}

    page.locator("#map-armies [data-army=r1]").tap()
    expect(page.locator(".destination")).to_have_count(3)
    page.locator(".map-land [data-province=a]").tap()
    expect(page.locator("[data-row=r1]")).to_contain_text("March → Ashford")
    expect(page.locator("#map-orders .map-scout")).to_have_count(0)


def test_hold_is_given_from_the_head_of_the_panel(new_page):
    cast, page = open_table(new_page)
    page.locator("[data-row=r1]").click()
    page.locator("#chosen [value='hold:']").click()
    expect(page.locator("#map-orders .map-hold")).to_have_count(1)
    assert orders_of(cast.campaign.turn)["red"].armies == {"r1": HOLD}


def test_a_turn_is_played_by_keyboard(new_page, axe):
    cast, page = open_table(new_page, color_scheme="dark")

    def press(selector):
        for _ in range(40):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    press("[data-row=r1]")
    expect(page.locator("#chosen-title")).to_be_focused()
    press("[value='attack:d']")
    expect(page.locator("[data-row=r1]")).to_contain_text("Attack → Dale")
    expect(page.locator("[data-row=r1]")).to_be_focused()
    press("#recruit")
    expect(page.locator("#chosen output")).to_have_text("90")
    axe(page)
    press("#chosen .primary")
    expect(page.locator("#orders .stat.gold dd")).to_have_text("90")
    press("#ready")
    expect(page.locator("#standing .todo")).to_have_count(0)
    assert sheets.ready_sides(cast.campaign.turn) == {"red"}


def test_news_and_refusals_leave_a_half_made_choice_alone(new_page):
    cast, page = open_table(new_page)
    page.locator("[data-row=r1]").click()
    page.get_by_role("group", name="Dale").get_by_role("button", name="Scout").click()
    scouts = page.get_by_role("spinbutton", name="Spearmen")
    scouts.fill("11")
    button(page, "Send scouts").click()
    expect(page.locator("#chosen-answer")).to_contain_text("not 110")
    expect(scouts).to_have_value("11")
    scouts.fill("5")
    page.get_by_role("button", name="Zoom in").click()
    expect(page.locator(".map-sheet")).to_have_attribute("style", re.compile(r"scale\(1\.5\)"))
    expect(page.locator(".map-moving")).to_have_count(0)
    camera = page.locator(".map-sheet").get_attribute("style")

    actions.give_order(cast.teammate, cast.campaign.turn.key, "r1", attack("c"))
    touch(cast.campaign)
    ask_for_news(page)
    expect(page.locator("#map-orders .map-attack")).to_have_count(1)
    expect(page.locator(".map-selected")).to_have_count(1)
    expect(scouts).to_have_value("5")
    assert page.locator(".map-sheet").get_attribute("style") == camera

    button(page, "Send scouts").click()
    expect(page.locator("#chosen-answer")).to_contain_text("Teammate")
    button(page, "Replace it with mine").click()
    expect(page.locator("[data-row=r1]")).to_contain_text("Scout → Dale (×5)")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("[data-row=r1]")).to_contain_text("Give an order")
    assert not Entry.objects.exists()


def test_a_first_visit_is_light_and_the_map_downloads_as_an_image(new_page):
    cast = make_mapped_war()
    page = new_page(cast.player.user, language="ru")
    loaded = []
    page.on("response", lambda response: loaded.append(response))
    page.goto(cast.campaign.get_absolute_url())
    expect(page.locator(".map-land")).to_be_attached()
    page.evaluate("document.fonts.ready")
    bodies = [response.body() for response in loaded if response.status == 200]
    assert sum(len(gzip.compress(body)) for body in bodies) < 250_000
    page.locator(".war-key summary").click()
    with page.expect_download() as download:
        page.locator(".war-key a").first.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def hold_answer(page, pattern, click):
    """The server answers the click at once, and the page hears it when this is called back."""
    held = []
    page.route(pattern, lambda route: held.append((route, route.fetch())), times=1)
    with page.expect_request(pattern):
        click()
    # Playwright runs the route's handler only while it is itself waiting.
    ((route, response),) = wait_until(lambda: page.wait_for_timeout(1) or held, seconds=15)
    return lambda: route.fulfill(response=response)


def test_an_order_shows_though_its_panel_was_closed_before_the_answer(new_page):
    _cast, page = open_table(new_page)
    page.route("**/follow/*", lambda route: route.fulfill(status=204))
    page.locator("[data-row=r1]").click()
    deliver = hold_answer(page, "**/order/*/", page.locator("[value='attack:d']").click)
    button(page, "Close").click()
    deliver()
    expect(page.locator("[data-row=r1]")).to_contain_text("Attack → Dale")
    expect(page.locator("#map-orders .map-attack")).to_have_count(1)


def test_a_refusal_shows_though_its_panel_was_closed_before_the_answer(new_page):
    cast, page = open_table(new_page)
    page.locator("[data-row=r1]").click()
    expect(page.locator("[value='attack:d']")).to_be_visible()
    actions.give_order(cast.teammate, cast.campaign.turn.key, "r1", attack("c"))
    deliver = hold_answer(page, "**/order/*/", page.locator("[value='attack:d']").click)
    button(page, "Close").click()
    deliver()
    page.locator("#orders-answer").get_by_role("button", name="Replace it with mine").click()
    expect(page.locator("[data-row=r1]")).to_contain_text("Attack → Dale")


def test_a_poll_that_set_out_before_a_save_does_not_put_the_old_order_back(new_page):
    cast, page = open_table(new_page)
    page.locator("[data-row=r1]").click()
    expect(page.locator("[value='attack:d']")).to_be_visible()
    actions.recruit(cast.teammate, cast.campaign.turn.key, at="b", unit="spear", figures=5)
    deliver = hold_answer(page, "**/follow/*", lambda: ask_for_news(page))
    page.route("**/follow/*", lambda route: route.fulfill(status=204))
    page.locator("[value='attack:d']").click()
    expect(page.locator("[data-row=r1]")).to_contain_text("Attack → Dale")
    deliver()
    expect(page.locator("[data-rests].htmx-request")).to_have_count(0)
    assert "Attack → Dale" in page.locator("[data-row=r1]").inner_text()


def test_a_turn_that_moves_just_before_a_refresh_still_reloads_the_page(new_page):
    cast, page = open_table(new_page)
    page.locator("[data-row=r1]").click()
    expect(page.locator("[value='attack:d']")).to_be_visible()
    page.route("**/follow/*", lambda route: route.fulfill(status=204))
    move(cast, red={"r1": attack("d")})
    page.evaluate("htmx.trigger(document.body, 'war:changed')")  # as the last poll's answer asked
    expect(page.locator("#ready")).to_have_count(0)
    page.unroute("**/follow/*")
    expect(page.locator("#chosen")).to_be_empty()


def test_ready_is_answered_though_a_poll_renewed_the_sheet_first(new_page):
    _cast, page = open_table(new_page)
    deliver = hold_answer(page, "**/ready/", page.locator("#ready").click)
    ask_for_news(page)
    expect(page.locator("#orders")).to_contain_text("Your side is ready")
    deliver()
    expect(page.locator("html")).not_to_have_class(re.compile("is-working"))
    expect(page.locator("#ready")).to_have_count(1)


def poll(page):
    """Ask for news, and wait until the page has dealt with the answer."""
    page.evaluate("""() => new Promise((done) => {
        const listen = ({ detail }) => detail.xhr.addEventListener("loadend", () => done());
        document.addEventListener("htmx:beforeSend", listen, { once: true });
        htmx.trigger(document.body, "war:ask");
    })""")


def test_news_waits_for_a_question_and_a_tapped_link(new_page):
    cast, page = open_table(new_page)
    turn = cast.campaign.turn.key
    bought = actions.recruit(cast.player, turn, at="b", unit="spear", figures=5).draft.entries[0]
    actions.give_order(cast.teammate, turn, bought.data["army"], attack("c"))
    poll(page)
    page.get_by_role("button", name="Undo: Recruit").click()
    question = page.get_by_role("button", name="Remove them too")
    expect(question).to_be_visible()
    actions.give_order(cast.teammate, turn, "r1", attack("d"))
    poll(page)
    expect(page.locator("[data-row=r1]")).to_contain_text("Attack → Dale")
    question.click()
    expect(question).to_have_count(0)
    assert Entry.objects.get().subject == "r1"

    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    page.evaluate("document.getElementById('confirm').showModal()")
    move(cast)
    poll(page)
    # To the page, an answer of 204 is the same as one that is still on its way.
    page.route("**/slow/", lambda route: route.fulfill(status=204))
    page.evaluate("""() => {
        document.body.append(Object.assign(document.createElement("a"), { href: "/slow/" }));
        document.body.lastChild.click();
        document.getElementById("confirm").close();
    }""")
    poll(page)
    assert [load.url.split("/")[-2] for load in loads] == ["slow"]


def test_a_removed_players_page_says_so_and_stops_asking(new_page, browser_problems):
    cast, page = open_table(new_page, phone=True)
    Membership.objects.filter(pk=cast.player.pk).update(left_at=timezone.now())
    poll(page)
    warning = page.locator(".toast.warning")
    expect(warning).to_contain_text("no longer open to you")
    assert warning.bounding_box()["y"] < 50
    assert not page.evaluate("""() => {
        let asked = false;
        document.addEventListener("htmx:beforeSend", () => (asked = true));
        htmx.trigger(document.body, "war:ask");
        return asked;
    }""")
    assert all("404" in problem for problem in browser_problems)
    browser_problems.clear()


def test_a_hidden_tab_asks_nothing_and_catches_up_when_it_is_shown(new_page):
    cast = make_war()
    page = new_page(cast.player.user)
    page.clock.install()
    page.goto(cast.campaign.get_absolute_url())
    page.wait_for_selector(".map-land")
    page.evaluate(SET_HIDDEN, True)
    page.evaluate(COUNT_REQUESTS)
    speak(cast.teammate, "Hold the ford")
    page.clock.run_for(60_000)
    assert page.evaluate("requestsSent") == 0
    page.evaluate(SET_HIDDEN, False)
    assert page.evaluate("requestsSent") == 1
    expect(page.locator("#council .remarks")).to_contain_text("Hold the ford")


def test_an_unused_map_asks_less_often_until_it_is_touched(new_page):
    cast = make_war()
    page = new_page(cast.player.user)
    page.clock.install()
    page.goto(cast.campaign.get_absolute_url())
    page.wait_for_selector(".map-land")
    page.clock.run_for(75_000)
    # Counted and stopped, so that no poll waits for the answer to the one before.
    page.evaluate("""window.polls = 0;
        addEventListener("htmx:beforeRequest", (event) => {
            polls += !event.defaultPrevented;
            event.preventDefault();
        })""")
    expect(page.locator(".htmx-request")).to_have_count(0)
    page.evaluate("polls = 0")
    page.clock.run_for(60_000)
    assert page.evaluate("polls") == 4
    page.keyboard.press("Shift")
    page.clock.run_for(30_000)
    assert page.evaluate("polls") == 4 + 6


def test_a_teammates_order_comes_as_a_row_and_an_arrow(new_page):
    cast, page = open_table(new_page)
    page.evaluate("document.getElementById('orders').dataset.kept = 'yes'")
    other = new_page(cast.teammate.user)
    other.goto(cast.campaign.get_absolute_url())
    other.locator("[data-row=r1]").click()
    other.locator("[value='attack:d']").click()
    expect(other.locator("[data-row=r1]")).to_contain_text("Attack → Dale")
    poll(page)
    expect(page.locator("#orders[data-kept] [data-row=r1]")).to_contain_text("Attack → Dale")
    expect(page.locator("#map-orders .map-attack")).to_have_count(1)
    expect(page.locator("#sheet-progress")).to_contain_text("1 of")
