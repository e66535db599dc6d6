"""Distinct names and readable keys for what an imported map holds."""

import re
import unicodedata
from collections.abc import Sequence

from campaign.readers import limits
from campaign.readers.text import fold, tidy
from campaign.rules.events import NEUTRAL

_KEY_LENGTH = 32
_SPELLINGS = (
    "аa бb вv гg дd еe ёe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch "
    "ъ ыy ь эe юyu яya іi їyi єye ґg ўu æae œoe øo łl đd ðd þth ıi ' ’"
)
_LATIN = {ord(pair[0]): pair[1:] for pair in _SPELLINGS.split()}


def distinct_names(names: Sequence[str]) -> list[str]:
    """Number the second and later namesakes."""
    return _numbered([tidy(name)[: limits.NAME_LENGTH - 5].rstrip() for name in names], " ")


def keys_for(names: Sequence[str], fallback: str) -> list[str]:
    """ASCII keys that follow from the names, so that a second import gives the same ones.

    The key that the rules keep for the neutrals is never given out.
    """
    return _numbered([NEUTRAL, *(_slug(name) or fallback for name in names)], "-")[1:]


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_LATIN))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall("[a-z0-9]+", plain))[:_KEY_LENGTH].rstrip("-")


def _numbered(texts: list[str], separator: str) -> list[str]:
    taken = set(map(fold, texts))
    last_number: dict[str, int] = {}
    result = []
    for text in texts:
        unique, folded = text, fold(text)
        while folded in last_number and fold(unique) in taken:
            last_number[folded] += 1
            unique = f"{text}{separator}{last_number[folded]}"
        last_number.setdefault(folded, 1)
        taken.add(fold(unique))
        result.append(unique)
    return result
