from django.apps import apps
from django.core.serializers import serialize
from django.db import transaction

from campaign.core.models import Campaign
from tests.support.cast import make_user
from tests.support.copies import copy_of
from tests.support.war import fight, make_war


def every_row():
    return [row for model in apps.get_models() for row in model._base_manager.order_by("pk")]


def test_a_copy_is_the_whole_war_and_keeps_nothing_of_the_last_test(db):
    built, seen = [], []

    def build():
        built.append(make_war())
        return built[-1]

    for _ in range(2):
        with transaction.atomic():
            cast = copy_of(build)
            seen.append((serialize("python", every_row()), cast.campaign.turn.phase))
            assert fight(cast).place == "Dale"
            transaction.set_rollback(True)
    assert len(built) == 1
    assert seen[0] == seen[1]


def test_a_war_is_built_anew_among_other_rows(db):
    with transaction.atomic():
        copied = copy_of(make_war).campaign.key
        transaction.set_rollback(True)
    make_user("Earlier")
    own = copy_of(make_war).campaign.key
    assert own != copied
    assert Campaign.objects.get(name="The Test War").key == own
