from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils import translation

from campaign.ui.times import fill_times, times_left_open

# One message's fields in each language, with slots for its times.
Wordings = dict[str, dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Message:
    """Plain text. `url` is a path on this site, and `action` the words on its button."""

    subject: str
    lines: tuple[str, ...] = ()
    url: str
    action: str


def in_every_language(compose: Callable[[], Message]) -> Wordings:
    """Word a message in each language, since its reader or his language may change."""
    wordings = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language), times_left_open():
            wordings[language] = vars(compose())
    return wordings


def worded(wordings: Wordings) -> dict[str, Any]:
    """A message's fields in the active language and zone."""
    language = (translation.get_language() or "").partition("-")[0]
    message = wordings.get(language) or next(iter(wordings.values()))
    lines = [fill_times(line) for line in message["lines"]]
    return message | {"subject": fill_times(message["subject"]), "lines": lines}


def one_line(text: str) -> str:
    """The text without line breaks, which would start another mail header."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())
