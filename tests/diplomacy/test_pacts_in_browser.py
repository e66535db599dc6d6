from playwright.sync_api import expect

from campaign.core.knowledge import view_of
from tests.history.play import state_of, step
from tests.support import war
from tests.support.cast import make_seat

# Scouts never fail in this war.
SCENARIO = {
    "races": {"men": {"stealth": 20, "scouting": 20}},
    "armies": {
        "r1": war.army("red", "b", r1a=("spear", 40)),
        "b1": war.army("blue", "d", b1a=("spear", 40)),
        "g1": war.army("green", "f", g1a=("spear", 30)),
        "n1": war.army("neutral", "c", n1a=("spear", 17)),
    },
}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def relation(page, campaign, name):
    page.goto(campaign.url("diplomacy:pacts"))
    return page.locator(".relations > li").filter(has_text=name)


def destination(page, campaign, army, place):
    page.goto(campaign.get_absolute_url())
    page.locator(f"[data-row={army}]").click()
    return page.get_by_role("group", name=place)


def order(page, campaign, army, kind, place):
    destination(page, campaign, army, place).get_by_role("button", name=kind).click()
    if kind == "Scout":
        press(page, "Send scouts")
    expect(page.locator(f"[data-row={army}]")).to_contain_text(f"{kind} → {place}")


def test_three_sides_ally_march_share_a_report_pay_tribute_and_betray(new_page, axe):
    cast = war.make_war(SCENARIO, relay_at_once=True)
    campaign = cast.campaign
    red, blue = new_page(cast.player.user), new_page(cast.enemy.user, phone=True)
    green = new_page(make_seat(campaign, "Green", "green").user)

    for sender, name, receiver in (
        (red, "Blues", blue),
        (red, "Greens", green),
        (blue, "Greens", green),
    ):
        relation(sender, campaign, name).get_by_role("link", name="Offer a pact").click()
        sender.get_by_role("radio", name="Alliance").check()
        press(sender, "Send the offer")
        expect(sender.locator(".offer")).to_be_visible()
        receiver.goto(campaign.get_absolute_url())
        receiver.get_by_role("link", name="Read the offer").click()
        expect(receiver.locator(".offer")).to_contain_text("It binds from turn 2, with no end.")
        press(receiver, "Accept")
        expect(receiver.locator(".offer")).to_contain_text("Accepted")
    axe(green)
    step(cast.master)

    # Turn 2: Reds and Blues swap places, Greens scout the neutrals and Reds pay them.
    dale = destination(red, campaign, "r1", "Dale")
    expect(dale.get_by_role("button", name="March")).to_be_visible()
    expect(dale.get_by_role("button", name="Attack")).to_have_count(0)
    expect(red.locator("#chosen")).to_contain_text("Dale. Ally's land")
    expect(red.locator(".map-allied")).to_have_count(2)
    order(red, campaign, "r1", "March", "Dale")
    order(blue, campaign, "b1", "March", "Brook")
    order(green, campaign, "g1", "Scout", "Cairn")
    press(red, "Make a gift")
    tribute = red.get_by_role("form", name="Send coins")
    tribute.get_by_label("Coins").fill("60")
    tribute.get_by_role("combobox").select_option("green")
    axe(red)
    press(red, "Send coins")
    expect(red.locator("#orders")).to_contain_text("Send 60 coins → Greens")
    step(cast.master)
    state = state_of(campaign)
    assert (state.armies["r1"].at, state.armies["b1"].at) == ("d", "b")
    assert (state.owners["d"], state.owners["b"], state.sides["green"].treasury) == (
        "blue",
        "red",
        60,
    )
    blue.goto(campaign.url("turns:report", 2))
    expect(blue.locator("main")).to_contain_text("Scouts counted 17 figures of Neutrals in Cairn.")

    # Turn 3: Reds denounce Blues in secret. Turn 4 is the notice, and in turn 5 they strike.
    relation(red, campaign, "Blues").get_by_role("link", name="Denounce").click()
    expect(red.locator("main")).to_contain_text("binds you both through turn 4")
    press(red, "Denounce")
    expect(red.locator(".relations")).to_contain_text("in secret until turn 4")
    expect(relation(blue, campaign, "Reds")).not_to_contain_text("Denounced")
    step(cast.master)
    expect(relation(blue, campaign, "Reds")).to_contain_text("Denounced by Reds")
    assert blue.evaluate("document.documentElement.scrollWidth") <= 360
    axe(blue)
    step(cast.master)
    order(red, campaign, "r1", "Attack", "Elmhurst")
    step(cast.master)
    assert state_of(campaign).owners["e"] == "red"
    assert [pact["sides"] for pact in view_of(campaign.turn, "green")["pacts"]] == [
        ["blue", "green"],
        ["green", "red"],
    ]
