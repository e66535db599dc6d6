from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Message:
    """Plain text. `url` is a path on this site, and `action` the words on its button."""

    subject: str
    lines: tuple[str, ...] = ()
    url: str
    action: str


def one_line(text: str) -> str:
    """For a header, where a line break would start another header."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())
