"""What a transport is handed, and how it says that the post did not go."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

LONGEST_WAIT = timedelta(hours=1)


@dataclass(frozen=True, kw_only=True)
class Post:
    """Plain text in its reader's language. All but `url` may hold what users wrote."""

    source: str
    subject: str
    lines: tuple[str, ...] = ()
    url: str
    identity: str  # the same at every attempt
    picture: bytes | None = None  # a PNG


class Undelivered(Exception):
    """Its text is shown and logged, so it never holds an address or a token."""


class Away(Undelivered):
    """The service is in trouble, or refuses the site. The channel's posts wait."""


class Silent(Away):
    """The service's host gives no answer at all."""


class Busy(Undelivered):
    """This channel must be left alone for a while."""

    def __init__(self, text: str, seconds: object) -> None:
        super().__init__(text)
        try:
            asked = timedelta(seconds=float(str(seconds)))
        except (ValueError, OverflowError):
            asked = timedelta(minutes=1)
        self.wait = max(timedelta(seconds=1), min(asked, LONGEST_WAIT))


class Rejected(Undelivered):
    """This post will never go, but the next one may."""


class Gone(Undelivered):
    """Nothing will ever go to this channel again."""


class Moved(Undelivered):
    """The channel has a new address."""

    def __init__(self, address: str) -> None:
        super().__init__("The group has moved")
        self.address = address


def text_of(post: Post, most: int, escape: Callable[[str], str]) -> str:
    """The post as a chat message of at most so many characters, whose link is never cut off."""
    words = "\n".join(
        [f"{post.subject} · {post.source}", *([""] if post.lines else []), *post.lines]
    )
    link = f"\n\n{post.url}"
    return fitted(words, lambda text: _length(escape(text) + link) <= most, escape) + link


def fitted(text: str, fits: Callable[[str], bool], escape: Callable[[str], str] = str) -> str:
    """As much of the text as fits. It is cut before it is escaped, so no escape is cut in two."""
    if fits(text):
        return escape(text)
    length = bisect(range(len(text)), False, key=lambda end: not fits(text[:end] + "…"))
    return escape(text[: max(length - 1, 0)] + "…")


def _length(text: str) -> int:
    """In UTF-16, where an emoji counts as two: the strictest way that a service may count."""
    return len(text.encode("utf-16-le")) // 2
