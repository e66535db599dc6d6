import pytest

from campaign.core.models import Campaign, Membership
from campaign.setup.demo import install

SPILL = """table => table.getBoundingClientRect().right
    - table.closest(".card").getBoundingClientRect().right"""


@pytest.mark.parametrize("language", ["en", "ru"])
def test_standings_with_a_score_stay_inside_their_card(new_page, language):
    install.install(language)
    league = Campaign.objects.get(ruleset="invasion")
    user = league.seats.get(role=Membership.Role.PLAYER, user__username="player").user
    user.language = language
    user.save()
    page = new_page(user)
    page.goto(league.url("invasions:list"))
    for width in (360, 1024, 1360):
        page.set_viewport_size({"width": width, "height": 850})
        assert page.locator("#standings table").evaluate(SPILL) < 0, width
