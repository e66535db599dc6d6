"""A signed-in person, whose requests pass through the whole middleware stack."""

import gzip
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client

from accounts.models import User
from benchmarks.timing import Watch

BROWSER = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", "Accept-Language": "en"}
CSRF_SECRET = "b" * 32


class Reader:
    def __init__(self, user: User | None) -> None:
        assert user is not None
        self.client = Client(enforce_csrf_checks=True, headers=BROWSER)
        self.client.force_login(user)
        self.client.cookies[settings.CSRF_COOKIE_NAME] = CSRF_SECRET

    def get(self, path: str, watch: Watch) -> str:
        with watch.timing():
            response = self.client.get(path)
        return _text(path, response)

    def post(self, path: str, data: Mapping[str, str], watch: Watch) -> str:
        """Post a form as htmx does."""
        headers = {"HX-Request": "true", "X-CSRFToken": CSRF_SECRET}
        form = "application/x-www-form-urlencoded"
        with watch.timing():
            response = self.client.post(path, urlencode(data), form, headers=headers)
        return _text(path, response)

    def touch_floor(self, watch: Watch, times: int = 1) -> None:
        for _ in range(times):
            self.get("/floor/", watch)


def _text(path: str, response: Any) -> str:
    is_packed = response.get("Content-Encoding") == "gzip"
    text: str = (gzip.decompress(response.content) if is_packed else response.content).decode()
    if response.status_code != HTTPStatus.OK:
        raise RuntimeError(f"{path} gave {response.status_code}: {text[:500]}")
    return text
