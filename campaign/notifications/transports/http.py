"""The one way out of the site for chat and push."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING, Any

from django.conf import settings

from campaign.notifications.message import one_line
from campaign.notifications.transports.post import Silent

if TYPE_CHECKING:
    import httpx

LONGEST_ANSWER = 2_000_000


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    body: dict[str, Any]  # empty unless it is a JSON object

    def told(self, field: str, secret: str) -> str:
        """The status with the service's own words, which may quote the address that was asked."""
        words = str(self.body.get(field, "")).replace(secret, "…")
        return one_line(f"{self.status} {words}")[:200]


@cache
def _client() -> "httpx.Client":
    import httpx  # A site with no channels never pays for it in memory.

    return httpx.Client(follow_redirects=False, trust_env=False, headers={"User-Agent": "Voevoda"})


def ask(url: str, *, waiting: float = 0, **request: Any) -> Answer:
    """POST. `waiting` is how long the service has been told that it may keep its answer."""
    import httpx

    timeout = settings.CHANNEL_TIMEOUT + waiting
    give_up_at = monotonic() + timeout
    content = b""
    try:
        with _client().stream("POST", url, timeout=timeout, **request) as response:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > LONGEST_ANSWER or monotonic() > give_up_at:
                    raise Silent("The answer does not end")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        # Only its kind: its text and its traceback may hold the address.
        raise Silent(type(error).__name__) from None
    body = None
    with suppress(ValueError):
        body = json.loads(content)
    return Answer(response.status_code, response.headers, body if isinstance(body, dict) else {})
