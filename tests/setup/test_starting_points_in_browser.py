"""On phones, a club takes each starting point for any game from the wizard to a winner."""

from playwright.sync_api import expect

from campaign.core.models import Campaign
from campaign.setup.actions.editing import Edit, changing
from tests.invasions.test_in_browser import NO_PULSE, press
from tests.support.cast import make_user

RECIPE = {"seed": "1", "size": 36, "language": "en"}


class Club:
    """A master, and a player for each of the first two sides. The other sides stand still."""

    def __init__(self, new_page, monkeypatch):
        monkeypatch.setattr("campaign.setup.actions.creating.new_recipe", RECIPE.copy)
        self.users = [make_user(name) for name in ("Master", "Anna", "Boris")]
        pages = [new_page(user, phone=True, reduced_motion="reduce") for user in self.users]
        for page in pages:
            page.add_init_script(NO_PULSE)
        self.master, self.anna, self.boris = pages

    def set_up(self, start, typed):
        """Press Next through the wizard, typing only this. Gives the steps' headings."""
        page, steps = self.master, []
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

    def home(self, page):
        page.goto(self.campaign.get_absolute_url())
        return page.locator("main")

    def report(self, result):
        """From the battle's page it takes Anna three taps, and Boris one."""
        self.anna.get_by_role("link", name="Report the battle").click()
        self.anna.get_by_label(result, exact=True).check()
        press(self.anna, "Send the report")
        self.boris.goto(self.anna.url)
        press(self.boris, "Confirm the report")


def choose(page, row):
    """Press a row's button, and agree to the question."""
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
    anna, (mine, theirs) = club.anna, club.sides

    choose(anna, club.home(anna).locator("#declare li", has_text=theirs.name).first)
    anna.get_by_role("link", name="Open the battle").click()
    expect(anna.locator("#briefing")).to_contain_text("Play six rounds.")
    expect(anna.locator("main")).to_contain_text("Photographs")
    club.report(f"Victory for {mine}")

    claim = club.home(anna).locator("#claim li").first
    axe(anna)
    choose(anna, claim)
    expect(club.home(club.boris)).to_contain_text("The campaign has ended")
    assert club.campaign.sides.get(has_won=True) == mine
    assert (mine.provinces.count(), theirs.provinces.count()) == (5, 2)


def test_banners_on_a_map(new_page, monkeypatch, axe):
    club = Club(new_page, monkeypatch)
    typed = {"Your game": {"game": "Tin Soldiers"}, "Schedule": {"last_turn": "1"}}
    steps = club.set_up("Banners on a map", typed)
    assert "Unit lists" not in steps
    anna, (mine, theirs) = club.anna, club.sides

    # The first turns' marching is skipped: one of Boris's armies stands at Anna's border.
    army = mine.armies.filter(province__borders__owner=None).first()
    field = army.province.borders.filter(owner=None).first()
    with changing(Edit(club.campaign.seats.masters().get(), "A test")):
        field.armies.all().delete()
        field.owner = theirs
        field.save()
        theirs.armies.filter(pk=theirs.armies.first().pk).update(province=field)

    club.home(anna).locator(f"[data-row='{army.key}']").click()
    anna.locator(f"[value='attack:{field.key}']").click()
    expect(anna.locator(f"[data-row='{army.key}']")).to_contain_text(field.name)
    for page in (anna, club.boris):
        with page.expect_response("**/ready/"):
            club.home(page).locator("#ready").click()
    battle = club.campaign.battles.get(subject=field.key)

    anna.goto(battle.get_absolute_url())
    expect(anna.locator("#briefing")).to_contain_text("Tin Soldiers")
    axe(anna)
    club.report(f"Victory for {mine}")
    expect(club.home(club.boris)).to_contain_text("The campaign has ended")
    assert club.campaign.provinces.get(pk=field.pk).owner == mine
    assert club.campaign.sides.get(has_won=True) == mine
