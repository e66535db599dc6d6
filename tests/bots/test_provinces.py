import pytest
from django.db import transaction

from tests.bots.province_war import ProvinceWar

FEATURES = {"recruits", "regrouping", "ambush", "carry-over", "dispute", "dice", "invasion ended"}


def test_a_war_is_played_to_its_end(db, campaign_seed):
    ProvinceWar(campaign_seed).play()


@pytest.mark.bots
def test_the_bots_come_upon_every_part_of_a_war(db):
    missing = set(FEATURES)
    for seed in range(10):
        with transaction.atomic():
            missing -= set(+ProvinceWar(seed).play())
            transaction.set_rollback(True)
        if not missing:
            break
    assert not missing
