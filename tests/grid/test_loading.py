from campaign.core import heraldry
from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from tests.grid.field import SCENARIO


def test_a_side_with_no_look_gets_one_that_no_other_has(db):
    sides = {"red": {}, "blue": {"colour": heraldry.COLOURS[0], "emblem": heraldry.EMBLEMS[0]}}
    campaign = Campaign.objects.create(name="The Field", ruleset="grid")
    ruleset_of(campaign).load(campaign, SCENARIO | {"sides": sides})
    assert list(campaign.sides.values_list("key", "colour", "emblem")) == [
        ("red", heraldry.COLOURS[1], heraldry.EMBLEMS[1]),
        ("blue", heraldry.COLOURS[0], heraldry.EMBLEMS[0]),
    ]
