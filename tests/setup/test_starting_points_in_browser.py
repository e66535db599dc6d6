"""On a phone, a club takes each starting point for any game from the wizard to a winner."""

from urllib.parse import urlsplit

from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from campaign.core.models import Campaign
from campaign.setup.actions.editing import Edit, changing
from tests.invasions.test_in_browser import NO_PULSE, press
from tests.support.cast import make_user
from tests.support.programs import wait_until

RECIPE = {"seed": "1", "size": 36, "language": "en"}


class Club:
    """A master, and a player for each of the first two sides. The other sides stand still.

    They pass one phone around, which then loads the site's scripts and fonts only once.
    """

    def __init__(self, new_page, monkeypatch):
        monkeypatch.setattr("campaign.setup.actions.creating.new_recipe", RECIPE.copy)
        self.users = [make_user(name) for name in ("Master", "Anna", "Boris")]
        self.master, self.anna, self.boris = self.users
        self.page = new_page(self.master, phone=True, reduced_motion="reduce")
        self.page.context.add_init_script(NO_PULSE)

    def open(self, user, address):
        client, name = Client(), settings.SESSION_COOKIE_NAME
        client.force_login(user)
        cookie = {"name": name, "value": client.session.session_key, "url": settings.SITE_URL}
        # A new tab, since the old one may be about to reload itself.
        context = self.page.context
        self.page.close()
        context.add_cookies([cookie])
        self.page = context.new_page()
        self.page.goto(address)
        return self.page.locator("main")

    def set_up(self, start, typed):
        """Press Next through the wizard, typing only this. Gives the steps' headings."""
        page, steps = self.page, []
        page.goto("/new/")
        page.get_by_label(start).check()
        press(page, "Next")
        self.campaign = Campaign.objects.get()
        self.sides = list(self.campaign.sides.all()[:2])
        for user, side in zip(self.users[1:], self.sides, strict=True):
            self.campaign.seats.create(user=user, side=side)
        while (step := page.locator("h1").inner_text()) != "Check and start":
            assert step not in steps
            steps.append(step)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, step
            for name, text in typed.get(step, {}).items():
                page.fill(f"[name={name}]", text)
            with page.expect_navigation():
                page.locator(".wizard-buttons .primary").click()
        press(page, "Start the campaign")
        return steps

    def home(self, user):
        return self.open(user, self.campaign.get_absolute_url())

    def report(self, result):
        """From the battle's page it takes Anna three taps, and Boris one."""
        page = self.page
        page.get_by_role("link", name="Report the battle").click()
        page.get_by_label(result, exact=True).check()
        press(page, "Send the report")
        self.open(self.boris, urlsplit(page.url).path)
        press(self.page, "Confirm the report")


def choose(row):
    """Press a row's button, and agree to the question."""
    page = row.page
    row.get_by_role("button").click()
    with page.expect_navigation():
        page.get_by_role("dialog").locator(".primary").click()


def test_a_conquest_league(new_page, monkeypatch, axe):
    club = Club(new_page, monkeypatch)
    typed = {
        "Your game": {"game": "Tin Soldiers", "briefing": "Play **six** rounds."},
        "Schedule": {"score_to_win": "8"},
    }
    steps = club.set_up("Conquest league", typed)
    assert steps == ["Sides", "Map", "Your game", "Schedule", "House rules", "Invitations"]
    mine, theirs = club.sides

    choose(club.home(club.anna).locator("#declare li", has_text=theirs.name).first)
    club.page.get_by_role("link", name="Open the battle").click()
    expect(club.page.locator("#briefing")).to_contain_text("Play six rounds.")
    expect(club.page.locator("main")).to_contain_text("Photographs")
    club.report(f"Victory for {mine}")

    claim = club.home(club.anna).locator("#claim li").first
    axe(club.page)
    choose(claim)
    expect(club.page.locator("main")).to_contain_text("The campaign has ended")
    assert club.campaign.sides.get(has_won=True) == mine
    assert (mine.provinces.count(), theirs.provinces.count()) == (5, 2)


def test_banners_on_a_map(new_page, monkeypatch):
    club = Club(new_page, monkeypatch)
    typed = {"Your game": {"game": "Tin Soldiers"}, "Schedule": {"last_turn": "1"}}
    steps = club.set_up("Banners on a map", typed)
    assert "Unit lists" not in steps
    mine, theirs = club.sides

    # The first turns' marching is skipped: one of Boris's armies stands at Anna's border.
    army = mine.armies.filter(province__borders__owner=None).first()
    field = army.province.borders.filter(owner=None).first()
    with changing(Edit(club.campaign.seats.masters().get(), "A test")):
        field.armies.all().delete()
        field.owner = theirs
        field.save()
        theirs.armies.filter(pk=theirs.armies.first().pk).update(province=field)

    club.home(club.anna).locator(f"[data-row='{army.key}']").click()
    club.page.locator(f"[value='attack:{field.key}']").click()
    expect(club.page.locator(f"[data-row='{army.key}']")).to_contain_text(field.name)
    for user in (club.anna, club.boris):
        ready = club.home(user).locator("#ready")
        with club.page.expect_response("**/ready/"):
            ready.click()
    battle = club.campaign.battles.get(subject=field.key)

    club.open(club.anna, battle.get_absolute_url())
    expect(club.page.locator("#briefing")).to_contain_text("Tin Soldiers")
    club.report(f"Victory for {mine}")
    expect(club.home(club.boris)).to_contain_text("The campaign has ended")
    assert club.campaign.provinces.get(pk=field.pk).owner == mine
    assert club.campaign.sides.get(has_won=True) == mine


def test_leaving_a_step_by_another_link_asks_before_losing_what_was_typed(new_page, begin):
    campaign = begin("banners").campaign
    page = new_page(campaign.seats.get().user)
    page.goto(campaign.url("provinces:forces"))
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.type) or dialog.dismiss())
    size = page.locator("[name=starting_points]")
    size.click()
    size.fill("1500")
    page.get_by_role("link", name="Add an army").click(no_wait_after=True)
    wait_until(lambda: page.wait_for_timeout(1) or asked)
    expect(size).to_have_value("1500")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("main")).to_contain_text("· 1500")
    assert asked == ["beforeunload"]
