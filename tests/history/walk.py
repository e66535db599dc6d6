from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.turns.actions import mastering
from tests.history.play import end, win_dale
from tests.support.cast import seat_again, tick
from tests.support.war import SCENARIO


def arguments(cast):
    battle = {"battle_key": win_dale(cast).key}
    campaign = Campaign.objects.create(name="An old war", ruleset="provinces", schedule="manual")
    ruleset_of(campaign).load(campaign, SCENARIO)
    old = seat_again(cast, campaign)
    mastering.start(old.master)
    tick(campaign)
    old_battle = win_dale(old)
    end(old)
    return {
        "history:rolls": {"campaign": campaign.key, "key": old_battle.turn.key},
        "history:amend": battle,
        "history:amend_report": battle | {"index": 0},
        "history:amend_verdict": battle,
        "history:amend_discard": battle,
    }
