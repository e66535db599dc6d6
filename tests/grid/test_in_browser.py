from dataclasses import replace

import pytest
from playwright.sync_api import expect

from campaign.battles.actions import playing
from campaign.grid import storage
from campaign.grid.actions import cards, squads
from campaign.grid.battles import report_of
from campaign.grid.cells import parse_cell
from campaign.orders.models import Entry
from campaign.people.actions import seating
from campaign.rules.grid import Action, Order, Rank, Squad
from campaign.turns.actions import mastering
from tests.grid import field
from tests.grid.field import give, new_campaign, row, squad, start
from tests.support.cast import seat_cast


@pytest.fixture
def club(new_page):
    return seat_cast(new_campaign())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tap_cell(page, name):
    x, y = parse_cell(name)
    # In one call, since the page may swap its board at any moment.
    point = page.evaluate(
        """([x, y]) => {
            const svg = document.querySelector(".grid-drawing");
            svg.scrollIntoView({ block: "center", behavior: "instant" });
            const at = () => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
            const frame = svg.parentElement.getBoundingClientRect();
            svg.parentElement.scrollBy(
                at().x - frame.x - frame.width / 2, at().y - frame.y - frame.height / 2
            );
            return at().toJSON();
        }""",
        [x * 64 + 32, y * 64 + 32],
    )
    page.mouse.click(point["x"], point["y"])


def choose(page, name):
    page.locator(".grid-units").get_by_role("link", name=name, exact=True).click()
    expect(page.locator("#sheet h2")).to_contain_text(name)


def save(page):
    press(page, "Save the order")
    expect(page.locator("#sheet")).to_have_count(0)


def order(page, name, *values):
    choose(page, name)
    for value in values:
        page.locator(f'#sheet input[value="{value}"]').check()
    save(page)


def resolve(console, turn):
    press(console, "Resolve now")
    press(console, "Confirm")
    expect(console.locator(".page-header")).to_contain_text(turn)


def test_turns_with_pursuit_flight_merge_promotion_and_siege(club, new_page, axe):
    campaign = start(club).campaign
    cards.issue(club.master, row(club, "riders"))
    red, blue = new_page(club.player.user), new_page(phone=True)
    red.goto(campaign.get_absolute_url())
    blue.goto(f"/card/{row(club, 'riders').card.token}/")
    press(blue, "Lead this squad")

    blue.get_by_label("Retreat").check()
    axe(blue)
    assert blue.evaluate("document.documentElement.scrollWidth") <= 360
    save(blue)
    order(blue, "Mob", "flight")
    press(blue, "Our side is ready")

    red.locator('[data-squad="hunters"]').click()
    red.get_by_label("Pursuit").check()
    tap_cell(red, "C3")
    save(red)
    order(red, "Pikes", "attack:C5")
    order(red, "Guard", "siege:mill")
    order(red, "Levy", "merge:levy")
    order(red, "Bows", "merge")
    press(red, "Our side is ready")

    expect(red.locator(".page-header")).to_contain_text("Battles")
    battle = campaign.battles.get()
    red.goto(campaign.url("battles:report", battle.key))
    red.get_by_label("Red", exact=True).check()
    red.get_by_role("group", name="Riders").get_by_label("The standard-bearer fell").check()
    axe(red)
    press(red, "Send the report")
    expect(red.get_by_text("Rout, won by Red")).to_be_visible()
    blue.goto(battle.get_absolute_url())
    blue.locator("form[action$='/confirm/'] button").first.click()
    expect(blue.get_by_text("Settled", exact=True)).to_be_visible()

    hunters, riders, mob = (squad(club, key) for key in ("hunters", "riders", "mob"))
    assert (hunters.at, hunters.rank, hunters.morale) == ((3, 2), Rank.CAPTAIN, 2)
    assert (riders.at, riders.morale) == ((4, 2), -2)
    assert (mob.at, mob.morale, mob.virtual) == ((3, 4), -2, 2)
    assert (squad(club, "bows").army, squad(club, "bows").morale) == ("levy", 1)

    red.goto(campaign.url("grid:projector"))
    expect(red.locator(".grid-siege")).to_have_text("1/3")
    console = new_page(club.master.user, phone=True)
    console.goto(campaign.url("grid:console"))
    resolve(console, "Turn 3")
    expect(red.locator(".grid-siege")).to_have_text("2/3")
    resolve(console, "Turn 4")
    assert storage.read_state(campaign).forts["mill"].owner == "red"

    red.goto(campaign.url("grid:log", row(club, "hunters").slug))
    expect(red.get_by_text("Lieutenant → Captain (Rout)")).to_be_visible()
    red.goto(campaign.url("grid:replay", 1))
    red.keyboard.press("ArrowRight")
    expect(red.get_by_text("Riders: Retreat, C3 → D3")).to_be_visible()


def test_a_page_follows_without_losing_a_half_made_order(club, new_page):
    page = new_page(start(club).player.user, phone=True)
    page.goto(club.campaign.get_absolute_url())
    page.locator("#council [name=body]").fill("Hold the mill")
    choose(page, "Guard")
    tap_cell(page, "A2")
    expect(page.locator("#save-order")).to_be_in_viewport()
    expect(page.locator("#aimed")).to_have_text("Move ↓ A2")
    give(club, club.teammate, "guard", Order(Action.REST))
    squads.appoint(club.master, row(club, "mob"), Rank.MAJOR)
    expect(page.get_by_text("Major · C5")).to_be_visible()
    expect(page.locator('[value="move:A2"]')).to_be_checked()
    press(page, "Save the order")
    expect(page.get_by_role("alert")).to_contain_text("Teammate has just ordered: Rest")
    save(page)
    assert Entry.objects.get(subject="guard").data["action"] == "move"
    press(page, "Send")
    expect(page.locator("#council .remarks")).to_contain_text("Hold the mill")


def test_a_master_reviews_by_tapping_and_runs_a_turn_from_a_phone(club, new_page, axe):
    campaign, page = club.campaign, new_page(club.master.user, phone=True)
    page.goto(campaign.url("grid:review"))
    page.get_by_label("Impassable").check()
    for cell in ("E1", "E2", "E3"):
        tap_cell(page, cell)
    page.get_by_label("Squad", exact=True).check()
    axe(page)
    tap_cell(page, "G5")
    page.get_by_label("The squad's name").fill("Knights")
    press(page, "Add a soldier")
    page.keyboard.type("Ilya")
    press(page, "Save the squad")
    entry = page.get_by_role("listitem").filter(has_text="Knights")
    entry.get_by_role("button", name="Favour").click()
    press(page, "Confirm")
    expect(entry).to_contain_text("+1")
    assert storage.read_state(campaign).board.blocked == ((4, 0), (4, 1), (4, 2), (7, 0))
    assert campaign.squads.get(name="Knights").soldiers.last().name == "Ilya"

    start(club)
    page.goto(campaign.url("grid:console"))
    choose(page, "Mob")
    press(page, "Captain")
    expect(page.get_by_text("Captain · C5")).to_be_visible()
    page.get_by_role("link", name="Close the squad").click()
    expect(page.locator("#sheet")).to_have_count(0)
    tap_cell(page, "G3")
    page.get_by_role("button", name="Red", exact=True).evaluate("b => (b.click(), b.click())")
    expect(page.get_by_text("Sergeant · G3")).to_be_visible()
    choose(page, "Guard")
    tap_cell(page, "A2")
    expect(page.get_by_text("Move → A2")).to_be_visible()
    choose(page, "Riders")
    page.locator('[value="move:C2"]').focus()
    page.keyboard.press("ArrowRight")
    page.locator('[value="attack:B3"]').click()
    expect(page.get_by_text("Attack → B3")).to_be_visible()
    resolve(page, "Battles")
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    press(page, "Blue")
    expect(page.locator(".page-header")).to_contain_text("Turn 2")
    assert squad(club, "riders").rank == Rank.CAPTAIN
    assert campaign.log.filter(reason="Decided at the live event").count() == 6


def test_the_console_overwrites_nothing_unseen(club, new_page):
    page = new_page(start(club).master.user, phone=True)
    squads.save(club.master, Squad("friend", "red", (1, 1), name="Friend"))
    give(club, club.player, "hunters", Order(Action.REST))
    page.goto(club.campaign.url("grid:console"))
    choose(page, "Hunters")
    tap_cell(page, "B2")
    expect(page.locator("#sheet h2")).to_contain_text("Friend")
    choose(page, "Hunters")
    tap_cell(page, "C3")
    expect(page.locator("#save-order")).to_be_in_viewport()
    assert Entry.objects.get().data["action"] == "rest"
    field.resolve(club)
    expect(page.get_by_text("the order that you had not saved was dropped")).to_be_visible()
    expect(page.locator("[name=deed]:checked")).to_have_value("none")

    battle = field.fight(club)
    page.get_by_text("Losses first").click()
    page.get_by_label("The officer fell (Gleb)").check()
    agreed = {"winner": "blue", "losses": {"hunters": {"virtual": 3}}}
    playing.report(club.player, battle, agreed, "", battle.revision)
    expect(page.get_by_text("Rout, won by Blue")).to_be_visible()
    press(page, "Red")
    expect(page.locator(".rows")).to_contain_text("virtual fighters: 3")
    expect(page.get_by_label("The officer fell (Gleb)")).to_be_checked()
    assert report_of(club.campaign.battles.get()).winner == "blue"
    press(page, "Red")
    expect(page.locator(".page-header")).to_contain_text("Turn 3")
    assert squad(club, "riders").rank is None


def test_news_waits_for_a_question_and_stops_for_a_removed_player(club, new_page):
    page = new_page(start(club).player.user)
    page.goto(club.campaign.get_absolute_url())
    give(club, club.teammate, "guard", Order(Action.MOVE, ((0, 1),)))
    field.change(club, replace(squad(club, "guard"), at=(4, 4)))
    press(page, "Our side is ready")
    page.evaluate("""async () => {
        const { src } = document.querySelector("script[src*='grid/board']");
        await (await import(new URL("follow.js", src))).show();
    }""")
    press(page, "Confirm")
    expect(page.get_by_text("Your side is ready")).to_be_visible()
    seating.release(club.player)
    expect(page.locator(".toast.warning")).to_have_text(
        page.locator("#toasts").get_attribute("data-shut-out")
    )


@pytest.mark.parametrize("count", [16, 40])
def test_the_projector_shows_every_squad(club, new_page, count):
    state = field.state_of(club)
    more = (
        Squad(f"s{n}", "red", (3 + n % 4, 2 + n % 3), Rank.LIEUTENANT, name=f"Halberdiers {n}")
        for n in range(count - len(state.squads))
    )
    storage.write_state(club.campaign, state.with_squads(more))
    page = new_page(start(club).spectator.user, viewport={"width": 1280, "height": 720})
    page.goto(club.campaign.url("grid:projector"))
    mastering.end(club.master, club.campaign.sides.all(), "A tie")
    expect(page.locator(".callout")).to_have_text("Victory goes to: Red, Blue.")
    expect(page.locator("ol.grid-units > li")).to_have_count(count)
    for line in page.locator(".grid-units > li").all():
        expect(line).to_be_in_viewport(ratio=0.99)
