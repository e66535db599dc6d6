"""Text from other people's files: its encoding and its stray characters."""

import codecs
import re
import unicodedata

from campaign.rules.errors import RuleError, gettext_noop

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CODE_PAGES = ("cp1251", "cp1252", "koi8-r", "cp866", "mac-cyrillic", "mac-roman")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_PLAIN = str.maketrans("ё‘’“”«»–—", "е''" + '"' * 4 + "--", "\u200c\u200d")
_FOREIGN_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*[^\x00-\x7f][A-Za-z\x80-\uffff]*")
_RUSSIAN_WORD = re.compile("[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+")


def decode(data: bytes) -> str:
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = None
    if text is None or _CONTROL.search(text.rstrip("\0")):
        raise RuleError(gettext_noop("This is not a text file, or it is damaged."))
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    visible = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().translate(_PLAIN).rstrip(".")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096].rstrip(b"\0")
    # In UTF-16 even a Russian letter has a byte below 5; a stray NUL is not enough.
    if b"\0" in head and sum(byte < 5 for byte in head) * 4 > len(head):
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return _code_page(data)
    return "utf-8"


def _code_page(data: bytes) -> str:
    """General detectors misjudge a table of a few words, so judge by the words themselves."""
    start = re.search(rb"[\x80-\xff]", data)
    sample = data[max(0, start.start() - 100) if start else 0 :][:100_000]
    as_utf8 = sample.decode(errors="replace")
    if len(re.findall("[А-яЁё]{3}", as_utf8)) > as_utf8.count("\ufffd"):
        raise RuleError(gettext_noop("The file mixes text encodings. Save it again as UTF-8."))
    return max(_CODE_PAGES, key=lambda page: _plausibility(sample.decode(page, "replace")))


def _plausibility(text: str) -> int:
    words = _FOREIGN_WORD.findall(re.sub("[\xa0«»“”„‘’–—…№€£]", " ", text))
    return sum(map(_word_score, words))


def _word_score(word: str) -> int:
    foreign = [letter for letter in word if not letter.isascii()]
    if word == "à":  # The one Western word that is a Russian one in Windows-1251.
        return 2
    if len(word) == 1:
        return int(bool(_RUSSIAN_WORD.fullmatch(word)))
    if _RUSSIAN_WORD.fullmatch(word):
        common = sum(letter in "оеаинтсрвл" for letter in word.lower())
        return len(word) + common + word.istitle()
    accented = len(foreign) < len(word) and all("À" <= letter <= "ž" for letter in foreign)
    if accented and (word.islower() or word.istitle() or word.isupper()):
        return 0
    return -len(foreign)
