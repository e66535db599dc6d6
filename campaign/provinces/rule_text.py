from dataclasses import dataclass

from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class RuleText:
    """`ruling` is what the house decided where the original game is silent or unclear."""

    text: StrOrPromise = ""
    ruling: StrOrPromise = ""

    def __str__(self) -> str:
        return f"{self.text} {self.ruling}".strip()
