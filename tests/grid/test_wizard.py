from collections import Counter

import pytest

from campaign.core.models import Campaign
from campaign.setup import review
from tests.support.deleting import left_after_deleting
from tests.support.wizard import losses_in


@pytest.mark.limits
def test_each_new_side_on_a_grid_gets_squads_on_free_cells(begin):
    wizard = begin("grid")
    cells = set(wizard.campaign.squads.values_list("x", "y"))
    assert cells == {(10 - x, 6 - y) for x, y in cells}
    for _ in range(10):
        wizard.submit("sides", {"add": ""})
    first = wizard.campaign.sides.first()
    question = wizard.submit("sides", {"remove": first.key})
    assert losses_in(question)["Squads"] == [squad.name for squad in first.squads.all()]
    wizard.agree(question)
    wizard.submit("sides", {"add": ""})
    squads = list(wizard.campaign.squads.all())
    assert list(Counter(squad.side_id for squad in squads).values()) == [3] * 12
    assert len({(squad.x, squad.y) for squad in squads}) == len({s.name for s in squads}) == 36
    assert not [finding for finding in review.findings(wizard.campaign) if finding.blocks]


def test_an_empty_grid_cannot_start(begin):
    wizard = begin("grid")
    wizard.campaign.squads.all().delete()
    board = wizard.campaign.url("grid:review")
    assert wizard.submit("sides").url == board
    assert wizard.url("schedule") in wizard.client.get(board).text
    assert wizard.submit("house_rules").status_code == 302
    assert wizard.client.get(wizard.url("editor")).status_code == 404
    wizard.post("start", {})
    assert wizard.campaign.status == Campaign.Status.SETUP
    assert {f.url for f in review.findings(wizard.campaign) if f.blocks} == {board}


def test_a_grid_is_deleted_whole(field, tmp_path):
    assert left_after_deleting(field.campaign, tmp_path) == []
