"""A Redis cache that the site can lose without losing a page."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


def _falling_back(name: str) -> Callable[..., Any]:
    def operation(cache: "ResilientRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= cache.retry_at:
            try:
                return getattr(RedisCache, name)(cache, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, caching in memory: %s", error)
                cache.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(cache.local, name)(*args, **kwargs)

    return operation


class ResilientRedisCache(RedisCache):
    """While Redis is away each process caches in its own memory, so rate limits still hold."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.local = LocMemCache(server, {"OPTIONS": {"MAX_ENTRIES": 2000}})
        self.retry_at = 0.0

    add = _falling_back("add")
    clear = _falling_back("clear")
    delete = _falling_back("delete")
    delete_many = _falling_back("delete_many")
    get = _falling_back("get")
    get_many = _falling_back("get_many")
    has_key = _falling_back("has_key")
    incr = _falling_back("incr")
    set = _falling_back("set")
    set_many = _falling_back("set_many")
    touch = _falling_back("touch")
