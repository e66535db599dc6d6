"""Text from other people's files: its encoding and its stray characters."""

import re
import unicodedata

import chardet

from campaign.rules.errors import RuleError, gettext_noop

# By Python's name for each, with the name that people know it by.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 BOM",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "koi8-r": "KOI8-R",
    "cp866": "CP866",
    "mac-cyrillic": "Mac Cyrillic",
    "mac-roman": "Mac Roman",
}

_END_OF_FILE = b"\x1a"  # as DOS programs mark it
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_PLAIN = str.maketrans("ё‘’“”«»–—", "е''" + '"' * 4 + "--", "\u200c\u200d")


def encoding_of(data: bytes) -> str:
    """The likeliest of `ENCODINGS`. In a file of a few words it may be the wrong one."""
    found = chardet.detect(
        data.removesuffix(_END_OF_FILE),
        include_encodings=ENCODINGS,
        compat_names=False,
        max_bytes=len(data) + 1,
    )
    if found["encoding"] is None:
        raise RuleError(gettext_noop("This is not a text file, or it is damaged."))
    return found["encoding"]


def decode(data: bytes, encoding: str | None = None) -> str:
    encoding = encoding or encoding_of(data)
    try:
        return data.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeError:
        text = gettext_noop("The file is not in the encoding %(encoding)s.")
        raise RuleError(text, encoding=ENCODINGS.get(encoding, encoding)) from None


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    visible = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().translate(_PLAIN).rstrip(".")
