from django.utils import timezone

from campaign.core.models import Campaign, Step, Turn
from tests.support.programs import wait_until
from tests.support.war import make_war


def test_a_real_worker_resolves_a_turn_at_its_deadline(cluster):
    cast = make_war()
    Turn.objects.update(orders_due=timezone.now())
    Campaign.objects.update(due_at=timezone.now())

    cluster.worker()
    cluster.beat()

    wait_until(lambda: cast.campaign.turns.filter(number=2).exists())
    assert list(Step.objects.values_list("kind", flat=True)) == ["open", "move", "close"]
    assert cast.player.notifications.filter(topic="new_turn").count() == 2
