"""What a club's group gets of the gazette."""

import pytest

from campaign.core.locking import wake
from campaign.notifications.actions.posting import post_due
from campaign.notifications.models import Channel
from campaign.notifications.topics import GroupTopic
from tests.gazette.play import publish, take_dale
from tests.invasions import play
from tests.notifications.stand_ins import HOOK_TOKEN
from tests.support.cast import tick


def add_group(campaign):
    Channel.objects.create(
        kind="discord",
        campaign=campaign,
        address=f"42/{HOOK_TOKEN}",
        language="en",
        muted=[GroupTopic.DEADLINES],
    )


def look_again_and_post(campaign):
    wake(campaign)
    tick(campaign)
    post_due("discord")


def test_an_issue_is_posted_once_with_its_map_and_its_link(cast, discord):
    publish(cast, "results")
    add_group(cast.campaign)
    take_dale(cast)
    look_again_and_post(cast.campaign)
    _caption, text = discord.texts
    assert b"\x89PNG" in discord.requests[0].content
    assert "Reds routed Blues" in text
    assert "Orders for turn 2" in text
    assert cast.campaign.url("gazette:public_issue", 1) in text
    assert "Dale" not in text


def test_what_still_waits_is_dropped_when_the_masters_think_again(cast, discord):
    publish(cast, "all")
    add_group(cast.campaign)
    take_dale(cast)
    publish(cast, "nothing")
    look_again_and_post(cast.campaign)
    assert discord.texts == []


@pytest.mark.parametrize(("publicity", "posts"), [("results", 1), ("nothing", 0)])
def test_an_invasions_result_is_posted_at_once(db, discord, publicity, posts):
    duel = play.make_duel()
    publish(duel.cast, publicity)
    add_group(duel.campaign)
    duel.fight("invader")
    look_again_and_post(duel.campaign)
    assert ["Reds beat Blues" in text for text in discord.texts] == [True] * posts
