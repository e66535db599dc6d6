"""Two players and a master play three turns in their browsers. Only the dice are fixed."""

import pytest
from playwright.sync_api import expect

from campaign.core.models import Turn
from tests.support.dice import seed_that
from tests.support.war import SCENARIO, army, make_war

WAR = {
    "races": {"men": SCENARIO["races"]["men"] | {"recovery": 10}},
    "sides": {key: SCENARIO["sides"][key] for key in ("red", "blue")},
    "provinces": SCENARIO["provinces"] | {"f": {"name": "Fen"}},
    "armies": {
        "r1": army("red", "b", r1a=("spear", 40), r1b=("captain", 1)),
        "r2": army("red", "a", r2a=("spear", 7)),
        "b1": army("blue", "d", b1a=("spear", 40)),
    },
}


class Person:
    """Someone at the site, who gets about by its links and buttons."""

    def __init__(self, page):
        self.page = page
        page.goto("/")
        self.follow("The Test War")

    def follow(self, name, within="main"):
        self.page.locator(within).get_by_role("link", name=name).first.click()

    def visit(self, tab):
        self.follow(tab, within=".tabbar")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def sees(self, *texts, within="main"):
        for text in texts:
            expect(self.page.locator(within)).to_contain_text(text)

    def take_up(self, task):
        """Open one of the things that this page says are owed."""
        self.page.locator(".todo li", has_text=task).get_by_role("link", name="Open").click()

    def order(self, army, kind, province):
        self.page.locator(f"#map-armies [data-army={army}]").click()
        self.page.get_by_role("group", name=province).get_by_role("button", name=kind).click()
        if kind == "Scout":
            self.sees("30", within="#chosen output")
            self.press("Send scouts")
        self.sees(f"{kind} → {province}", within=f"[data-row={army}]")

    def is_ready(self):
        with self.page.expect_response("**/ready/"):
            self.press("Ready")

    def fill_in_fallen(self, spearmen):
        self.page.get_by_role("group", name="Spearmen").get_by_role("spinbutton").fill(spearmen)

    def report(self, fallen, story="", crossed=False):
        self.follow("Report the battle")
        self.fill_in_fallen(str(fallen))
        if crossed:
            self.page.get_by_label("reached the defender's half").check()
        self.page.get_by_label("The story").fill(story)
        self.press("Send the report")

    def give_reason(self, reason, button):
        self.page.get_by_label("Reason").fill(reason)
        self.press(button)

    def look_at(self, province):
        # A marker may cover the middle of the province, and a tap on it does the same.
        self.page.wait_for_load_state()
        self.page.locator(f".map-land [data-province={province}]").click(force=True)

    def has_spearmen(self, army, count):
        self.page.locator(f"[data-row={army}]").click()
        self.sees(f"Spearmen ×{count}", within="#chosen")
        self.press("Close")


@pytest.fixture
def people(new_page):
    cast = make_war(WAR, resolve_when_ready=True)
    cast.teammate.delete()
    red = Person(new_page(cast.player.user, phone=True))
    return red, Person(new_page(cast.enemy.user)), Person(new_page(cast.master.user))


def fix_dice(**wanted):
    """Give the open turn a seed that rolls these values. `march_r1` is the roll "march.r1"."""

    def fits(dice):
        return all(dice.roll(name.replace("_", ".")).value in wanted[name] for name in wanted)

    Turn.objects.filter(phase=Turn.Phase.ORDERS).update(seed=seed_that(fits))


def test_three_turns_from_first_order_to_last_battle(people):
    scouts_are_ambushed(*people)
    an_army_marches_unseen(*people)
    a_disputed_attack_takes_a_province(*people)


def scouts_are_ambushed(red, blue, master):
    fix_dice(stealth_r1=[20], recovery_d_r1a_1=[20], recovery_d_r1a_2=[20])
    red.sees("Give orders for turn 1")
    red.order("r1", "Scout", "Dale")
    red.is_ready()
    blue.is_ready()

    blue.take_up("Ambush in Dale: choose your forces")
    red.sees("You have no battle this turn")
    expect(red.page.get_by_role("heading", level=1)).to_be_in_viewport()
    blue.page.get_by_label("Spearmen, of 40").fill("10")
    blue.press("Commit them")
    blue.report(fallen=0, story="We lay in the reeds.")
    red.take_up("Ambush in Dale: play it and report")
    red.sees("Your scouts deploy first")
    red.report(fallen=2)

    # 30 against 100 is the table's first column, so the two propose a result.
    for player in (red, blue):
        player.sees("The masters decide the result", "We lay in the reeds.")
        player.page.get_by_label("Victory for Blues").check()
        player.press("Confirm the report")
    master.visit("Desk")
    master.press("Accept: Victory for Blues")
    master.sees("Turn 2", "Nothing waits for you")
    for player in (red, blue):
        player.follow("Back to the campaign")
    red.has_spearmen("r1", 38)


def an_army_marches_unseen(red, blue, master):
    fix_dice(march_r1=range(1, 11), stealth_b1=range(1, 13), scouting_b1=range(3, 13))
    red.order("r1", "March", "Cairn")
    red.order("r2", "March", "Brook")
    red.is_ready()
    blue.order("b1", "Scout", "Brook")

    # Blue never presses Ready, and its saved order counts all the same.
    master.visit("Desk")
    master.sees("Orders saved")
    master.follow("Resolve now")
    master.give_reason("Club night is tomorrow", "Resolve now")
    master.sees("Turn 3", "Club night is tomorrow")

    red.sees("hidden", within="[data-row=r1]")
    blue.follow("What happened on turn 2")
    blue.sees("Scouts counted 7 figures of Reds in Brook.", within="#leads")
    blue.page.locator(".account > summary", has_text="Movement").click()
    blue.page.locator(".lines").get_by_text("Scouts counted 7 figures of Reds in Brook.").click()
    expect(blue.page.locator("details[open] .die.success")).to_have_count(2)
    blue.sees("P17", within=".lines details[open]")
    expect(blue.page.locator(".stage-side")).not_to_contain_text("Cairn")
    expect(blue.page.locator("#map-armies [data-province=c], .map-march")).to_have_count(0)
    blue.visit("Campaign")
    blue.look_at("b")
    blue.sees("Scouted on turn 2", "7 figures", within="#chosen")
    blue.press("Close")
    expect(blue.page.locator("#map-armies [data-army=r1]")).to_have_count(0)


def a_disputed_attack_takes_a_province(red, blue, master):
    fix_dice(recovery_d_r1a_1=[1, 2, 3], recovery_d_r1a_2=range(11, 21), recovery_d_r1a_3=[10])
    red.order("r1", "Attack", "Dale")
    red.is_ready()
    blue.is_ready()
    blue.take_up("Attack on Dale: play it and report")
    blue.report(fallen=4)
    red.take_up("Attack on Dale: play it and report")
    red.report(fallen=3, crossed=True)
    red.sees("Draw", within="#result h2")
    red.page.get_by_text("Something is wrong").click()
    red.page.get_by_label("What is wrong?").fill("Ten of theirs fell, not four.")
    red.press("Dispute the report")

    master.take_up("Attack on Dale: the report is disputed")
    master.sees("Ten of theirs fell, not four.")
    master.page.get_by_role("link", name="Correct the report").last.click()
    master.fill_in_fallen("10")
    master.give_reason("The photograph shows ten", "Send the report")
    master.follow("Set the number of wounded")
    master.page.get_by_label("Blues: Spearmen").fill("4")
    master.give_reason("They had a healer", "Confirm")
    for player in (red, blue):
        player.sees("Victory for Reds", within="#result h2")
        player.press("Confirm the report")

    for player in (red, blue):
        player.follow("Back to the campaign")
        player.sees("Give orders for turn 4")
    red.sees("Dale", within="[data-row=r1]")
    red.has_spearmen("r1", 38 - 3 + 2)
    blue.sees("Elmhurst", within="[data-row=b1]")
    blue.has_spearmen("b1", 40 - 10 + 4)
    red.follow("What happened on turn 3")
    red.sees("Dale was taken from Blues.", "3 figures fell in Dale. 2 were only wounded")
    blue.follow("What happened on turn 3")
    blue.sees("Dale was lost to Reds.", "10 figures fell in Dale. 4 were only wounded")
    master.visit("Desk")
    master.sees("Turn 4", "The photograph shows ten", "They had a healer")
