"""Two players, one at a desk and one on a phone, play invasions to their ends."""

import pytest
from playwright.sync_api import expect

from campaign.invasions.wording import battle_text
from tests.invasions.play import make_duel

# A page that reloads itself, because the other player has acted, would cut across the next `goto`.
NO_PULSE = """document.addEventListener("htmx:beforeRequest", (event) =>
    event.target.hasAttribute("data-pulse") && event.preventDefault())"""


class Table:
    """Goes straight to each form. The last test follows the links that lead there."""

    def __init__(self, new_page):
        self.duel = make_duel()
        self.duel.cast.teammate.delete()
        self.invader = new_page(self.duel.cast.player.user, reduced_motion="reduce")
        self.defender = new_page(self.duel.cast.enemy.user, phone=True, reduced_motion="reduce")
        for page in (self.invader, self.defender):
            page.add_init_script(NO_PULSE)

    def move_of(self, page):
        page.goto(self.duel.invasion.get_absolute_url())
        return page.locator("#move")

    def pick(self, page, name):
        page.goto(self.duel.invasion.url("invasions:pick_map"))
        page.get_by_label(name).check()
        press(page, "Fight on this map")

    def fight(self, battle, result="Victory for Reds"):
        assert battle_text(self.duel.ladder) == battle
        self.invader.goto(self.duel.campaign.url("battles:report", self.duel.battle.key))
        self.report(result)

    def report(self, result):
        self.invader.get_by_label(result, exact=True).check()
        self.invader.get_by_label("Minutes played").fill("90")
        press(self.invader, "Send the report")
        self.defender.goto(self.invader.url)
        press(self.defender, "Confirm the report")


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


@pytest.fixture
def table(new_page):
    return Table(new_page)


def test_conquest_through_a_siege_a_counterattack_and_a_garrison(table, axe):
    invader, defender = table.invader, table.defender
    table.pick(invader, "Crossroads")
    table.fight("1. Invasion, assault")

    table.pick(invader, "Walled town")
    table.fight("2. Border fortress, assault", "Time is up: a tactical victory for Blues")
    expect(table.move_of(defender)).to_contain_text("1 day of siege")
    expect(defender.locator(".road-narrow")).to_be_visible()
    assert defender.evaluate("document.documentElement.scrollWidth") <= 360
    axe(defender)
    press(defender, "Counterattack")
    table.fight("2. Border fortress, counterattack")

    table.fight("3. Meeting battle")
    table.pick(defender, "Deep woods")
    table.fight("4. Screen, assault")
    table.pick(invader, "Barrow hills")
    table.fight("6. Further advance, assault")
    table.fight("7. Second meeting battle")
    table.pick(defender, "Misty fens")
    table.fight("8. Last screen, assault")
    table.pick(invader, "Red dunes")
    table.fight("9. Advance on the capital, assault")
    table.pick(defender, "Hill citadel")
    table.fight("10. Last fortress, assault")

    table.move_of(invader).get_by_role("link", name="Propose garrisons").click()
    invader.get_by_label("6. Further advance").uncheck()
    invader.get_by_label("4. Screen").check()
    press(invader, "Propose")
    table.move_of(defender)
    press(defender, "Accept the garrisons")
    table.pick(defender, "Mountain hold")
    table.fight("11. Capital, assault", "Victory for Blues")
    table.fight(
        "10. Last fortress, battle for the garrison", "Time is up: a tactical victory for Reds"
    )
    table.fight("11. Capital, assault")

    expect(table.move_of(invader)).to_contain_text("The province is conquered")
    expect(invader.locator(".chronicle details")).to_have_count(13)
    expect(invader.locator(".versus-score")).to_contain_text("11 : 2")


def test_expulsion_along_the_way_back(table):
    invader = table.invader
    table.move_of(invader).get_by_role("link", name="Pick the map").click()
    invader.get_by_label("Crossroads").check()
    press(invader, "Fight on this map")
    invader.locator("#move").get_by_role("link", name="Open the battle").click()
    invader.get_by_role("link", name="Report the battle").click()
    table.report("Victory for Reds")

    table.pick(invader, "Walled town")
    table.fight("2. Border fortress, assault", "Victory for Blues")
    expect(table.move_of(invader).get_by_role("heading")).to_have_text("1. Invasion, the way back")
    table.fight("1. Invasion, the way back", "Victory for Blues")
    expect(table.move_of(table.defender)).to_contain_text("The invader is expelled")
