"""What the navigation and the desk put in sight, and what they keep a step away."""

import re

import pytest

from campaign.core.models import Campaign
from campaign.turns.actions import mastering


def labels(page, start):
    """The links of the `nav` that begins so, with a star on the current one."""
    nav = page.partition(start)[2].partition("</nav>")[0].partition("<details")[0]
    links = re.findall(r"(?s)<a ([^>]*)>(.*?)</a>", nav)
    return [re.sub(r"<.*?>", "", text).strip() + "*" * ("current" in tag) for tag, text in links]


@pytest.mark.parametrize(
    ("route", "place", "tabs"),
    [
        ("turns:home", "Campaign", []),
        ("friendlies:list", "Battles", ["Battles", "Friendlies*"]),
        ("turns:latest_report", "News", ["News*", "Gazette", "Standings", "History"]),
        ("gazette:standings", "News", ["News", "Gazette", "Standings*", "History"]),
        ("history:chronicle", "News", ["News", "Gazette", "Standings", "History*"]),
    ],
)
def test_related_pages_are_tabs_of_one_place(cast, client_of, route, place, tabs):
    Campaign.objects.update(has_friendlies=True)
    page = client_of(cast.player).get(cast.campaign.url(route)).text
    places = ["Campaign", "Battles", "News", "Letters", "People", "Rules"]
    assert labels(page, 'class="tabbar"') == [name + "*" * (name == place) for name in places]
    assert labels(page, 'class="tabs place"') == tabs


def test_the_desk_folds_away_what_is_seldom_needed(cast, client_of):
    def desk():
        return client_of(cast.master).get(cast.campaign.url("turns:desk")).context

    shown = desk()
    assert len(shown["tools"]) <= 6
    assert [fold["is_open"] for fold in shown["folds"]] == [False] * 3
    folded = {tool.label: fold["title"] for fold in shown["folds"] for tool in fold["tools"]}
    assert (folded["House rules"], folded["Roll back"]) == ("Setting up", "Mend a mistake")

    mastering.end(cast.master, winners=[], reason="The season is over")
    assert [fold["title"] for fold in desk()["folds"] if fold["is_open"]] == ["End of the season"]


def test_admins_first_page_sorts_the_lists_by_use_and_loses_none(cast, client_of):
    page = client_of(cast.master).get("/admin/")
    shelves = page.context["shelves"]
    shelf_of = {each["object_name"]: name for name, lists in shelves.items() for each in lists}
    assert [shelf_of[name] for name in ("Army", "Turn", "Pact")] == [
        "to_change",
        "to_read",
        "empty",
    ]
    assert cast.campaign.url("turns:desk") in page.text
    assert cast.rival.campaign.name not in page.text
    for app in page.context["app_list"]:
        assert all(f'href="{each["admin_url"]}"' in page.text for each in app["models"])
