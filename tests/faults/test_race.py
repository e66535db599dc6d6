"""A hundred players save orders while the deadline, a master and two workers end the phase."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

from django.db import connection
from django.test import Client
from django.utils import timezone

from campaign.core.locking import locked, wake
from campaign.core.models import Step
from campaign.turns.actions import mastering
from tests.faults.war import PATIENCE
from tests.support.cast import make_seat
from tests.support.programs import wait_until
from tests.support.war import army, make_war

PLAYERS, AT_ONCE = 100, 20
# The first few save before the race and the last few after it, so both answers are sure to occur.
EARLY, LATE = 10, 5
MARCHES = {"red": ("b", "a"), "blue": ("d", "e")}


def test_every_acknowledged_order_is_played_and_every_other_refused(cluster):
    sides = {f"army{n}": list(MARCHES)[n % 2] for n in range(PLAYERS)}
    armies = {k: army(s, MARCHES[s][0], **{f"{k}a": ("spear", 10)}) for k, s in sides.items()}
    cast = make_war({"armies": armies})
    campaign, turn = cast.campaign, cast.campaign.turn
    clients = {key: signed_in(make_seat(campaign, key, side)) for key, side in sides.items()}
    master = signed_in(cast.master)
    workers = [cluster.worker(f"--hostname={name}") for name in "ab"]
    cluster.beat()
    keys, halfway = list(sides), Event()

    def save(key):
        if key == keys[PLAYERS // 2]:
            halfway.set()
        order = {"turn": turn.key, "order": f"march:{MARCHES[sides[key]][1]}"}
        return post(clients[key], campaign.url("provinces:order", key), order, HX_Request="true")

    def resolve_now():
        halfway.wait(PATIENCE)
        form = {"seen": mastering.phase_key(turn), "reason": "Enough"}
        return post(master, campaign.url("turns:resolve"), form)

    replies = [save(key) for key in keys[:EARLY]]
    with ThreadPoolExecutor(AT_ONCE + 1) as pool:
        resolved = pool.submit(resolve_now)
        racing = pool.map(save, keys[EARLY:-LATE])
        halfway.wait(PATIENCE)
        bring_the_deadline_near(turn)
        replies += racing
    wait_until(campaign.turns.filter(number=2).exists, PATIENCE)
    replies += [save(key) for key in keys[-LATE:]]
    for worker in workers:
        worker.stop()

    answers = dict(zip(keys, replies, strict=True))
    acknowledged = {key for key, reply in answers.items() if reply.status_code == 200}
    assert EARLY <= len(acknowledged) <= PLAYERS - LATE
    for reply in (answers[key] for key in answers.keys() - acknowledged):
        assert reply.status_code == 409
        assert "Too late" in reply.text or "a turn that is over" in reply.text
    assert resolved.result().status_code in (302, 422)
    assert list(Step.objects.values_list("kind", flat=True)) == ["open", "move", "close"]
    marched = campaign.armies.filter(province__key__in=["a", "e"])
    assert set(marched.values_list("key", flat=True)) == acknowledged
    assert not any("raised unexpected" in worker.output for worker in workers)


def signed_in(seat):
    client = Client()
    client.force_login(seat.user)
    return client


def post(client, url, data, **headers):
    try:
        return client.post(url, data, headers=headers)
    finally:
        connection.close()


def bring_the_deadline_near(turn):
    soon = timezone.now() + timedelta(milliseconds=50)
    with locked(turn.campaign_id) as campaign:
        campaign.turns.filter(pk=turn.pk, orders_due__gt=soon).update(orders_due=soon)
        wake(campaign)
