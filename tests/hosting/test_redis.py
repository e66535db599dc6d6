import time

import pytest
from kombu.exceptions import OperationalError

from campaign.celery import app
from campaign.hosting.cache import ResilientRedisCache
from tests.support.programs import wait_until


def test_the_cache_keeps_counting_while_redis_is_away_and_goes_back_to_it(redis):
    cache, elsewhere = (ResilientRedisCache(redis.url, {}) for _ in range(2))
    cache.set("shared", 1)
    assert elsewhere.get("shared") == 1

    redis.stop()
    assert cache.get("shared", "lost") == "lost"
    assert cache.add("attempts", 1)
    assert cache.incr("attempts") == 2

    redis.start()
    cache.retry_at = time.monotonic()
    cache.set("shared", 2)
    assert elsewhere.get("shared") == 2


def test_a_dead_broker_refuses_a_task_and_the_worker_outlives_it(worker, broker):
    task = app.signature("celery.accumulate", args=[1])
    task.delay()
    wait_until(lambda: worker.output.count("succeeded") == 1)

    broker.stop()
    with pytest.raises(OperationalError):
        task.delay()

    broker.start()
    task.delay()
    wait_until(lambda: worker.output.count("succeeded") == 2)
