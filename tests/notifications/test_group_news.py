"""What a club's chat hears of a campaign."""

from datetime import timedelta

import pytest

from campaign.core.locking import wake
from campaign.core.models import Campaign
from campaign.notifications.models import Channel
from campaign.turns.actions import mastering
from tests.history import play
from tests.invasions.play import make_duel
from tests.notifications.test_posting import connect, post_all, proclaim
from tests.support import war
from tests.support.cast import tick


@pytest.fixture
def heard(cast, telegram):
    connect("telegram", telegram, campaign=cast.campaign, muted=["gazette"])

    def since_last_asked():
        post_all()
        texts, telegram.taken = telegram.texts, []
        return texts

    return since_last_asked


def subjects(texts):
    return [text.partition(" · ")[0] for text in texts]


def test_a_group_hears_each_deadline_and_nothing_of_the_battles(cast, heard):
    play.win_dale(cast)
    battles, orders = heard()
    assert "Battle reports for turn 1 are due by" in battles
    assert "Orders for turn 2 are due by" in orders
    assert not any(word in battles + orders for word in ("Dale", "dawn", "Player", "Red"))


def test_a_group_is_reminded_once(cast, heard, time_machine):
    campaign = cast.campaign
    wake(campaign)
    tick(campaign)
    assert heard() == []
    time_machine.move_to(campaign.turn.deadline - timedelta(hours=1))
    for expected in (["The deadline is near"], []):
        wake(campaign)
        tick(campaign)
        assert subjects(heard()) == expected


def test_a_group_hears_of_a_pause_and_the_end_but_not_the_masters_reasons(cast, heard):
    mastering.pause(cast.master, "A private matter")
    play.end(cast)
    texts = heard()
    assert subjects(texts) == ["The campaign is paused", "The campaign has ended"]
    assert "Victory goes to" in texts[1] and "private" not in texts[0]


def test_a_roll_back_withdraws_what_has_not_gone(cast, heard):
    Channel.objects.update(muted=[])
    war.fight(cast)
    play.end(cast)
    play.roll_back(cast, 1)
    (text,) = heard()
    assert "rolled back to the start of turn 1" in text and "wrong order" not in text


def test_news_that_waited_is_dropped_if_the_public_is_to_learn_less(cast, telegram):
    cast.campaign.publicity = "all"
    connect("telegram", telegram, campaign=cast.campaign)
    proclaim(cast.campaign)
    mastering.pause(cast.master, "A holiday")
    Campaign.objects.update(publicity="results")
    post_all()
    assert subjects(telegram.texts) == ["The campaign is paused"]


@pytest.mark.parametrize(("publicity", "count"), [("results", 1), ("nothing", 0)])
def test_a_leagues_result_is_posted_once_if_the_public_may_learn_it(
    built_once, telegram, publicity, count
):
    duel = built_once(make_duel)
    campaign = duel.campaign
    Campaign.objects.update(publicity=publicity)
    connect("telegram", telegram, campaign=campaign, muted=["gazette"])
    duel.fight("invader")
    for _ in range(2):
        wake(campaign)
        tick(campaign)
    post_all()
    assert [" beat " in text for text in telegram.texts] == [True] * count
