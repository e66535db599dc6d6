from campaign.turns.models import Arrival
from tests.support.war import fight


def arguments(cast):
    fight(cast)
    Arrival.objects.create(side=cast.enemy.side, state={})
    return {"turns:report": {"number": 1}}
