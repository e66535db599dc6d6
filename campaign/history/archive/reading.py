"""Opening a file that anybody may have made, within the limits."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext_noop

from campaign.core.fields import new_key
from campaign.history.archive import format
from campaign.history.archive.format import MEGABYTE, Row, Tables
from campaign.rules.errors import RuleError
from campaign.rules.weight import check_weight

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_NOT_BRACKETS = re.compile(r"[^\][{}]+")
_NUL = re.compile(r"(?<!\\)(?:\\\\)*+\\u0000")
_DEPTHS = {"[": 1, "{": 1, "]": -1, "}": -1}
_DIRECTORY_ENTRY = b"PK\x01\x02"


def not_an_export() -> RuleError:
    return RuleError(gettext_noop("This is not a campaign exported by Voevoda, or it is damaged."))


def unknown(name: str) -> RuleError:
    text = gettext_noop("The file holds “%(name)s”, which this version of Voevoda does not know.")
    return RuleError(text, name=ascii(name[:60])[1:-1])


def _too_many_uploads() -> RuleError:
    text = gettext_noop("The file holds more than %(limit)s uploads.")
    return RuleError(text, limit=format.MOST_UPLOADS)


def _too_deep() -> RuleError:
    text = gettext_noop("The file's data is nested more than %(limit)s levels deep.")
    return RuleError(text, limit=format.MOST_NESTING)


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError) as error:
        raise not_an_export() from error


class Archive:
    """An export being read. Nothing is unpacked to the disk under a name that it gives."""

    def __init__(self, file: IO[bytes]) -> None:
        _check_size(file)
        with _unpacking():
            self.zip = ZipFile(file)
        self.sizes = {info.filename: info.file_size for info in self.zip.infolist()}
        self.keys: dict[str, str] = {}
        self.made: set[str] = set()
        self.version = self._check_members()

    def tables(self) -> Tables:
        """The file's tables in today's format. Each call reads them afresh, with the same keys."""
        names = filter(None, map(format.TABLE_MEMBER.fullmatch, self.sizes))
        try:
            return format.upgrade({name[1]: _Rows(self, name[0]) for name in names}, self.version)
        except (LookupError, TypeError, ValueError) as error:
            raise not_an_export() from error

    def key_for(self, mark: re.Match[str]) -> str:
        if mark[1] not in self.keys:
            self.keys[mark[1]] = new_key()
            self.made.add(self.keys[mark[1]])
        return self.keys[mark[1]]

    def upload(self, member: str) -> bytes:
        with _unpacking(), self.zip.open(member) as content:
            return content.read(format.MOST_UPLOAD_BYTES)

    def _check_members(self) -> int:
        members = self.zip.infolist()
        is_plain = all(
            info.compress_type in (ZIP_STORED, ZIP_DEFLATED) and not info.flag_bits & 1
            for info in members
        )
        if format.HEADER not in self.sizes or len(members) != len(self.sizes) or not is_plain:
            raise not_an_export()
        # zipfile never gives more of a member than its stated size.
        if sum(self.sizes.values()) > format.MOST_UNPACKED_BYTES:
            raise RuleError(
                gettext_noop("Unpacked, the file is larger than %(limit)s MB."),
                limit=format.MOST_UNPACKED_BYTES // MEGABYTE,
            )
        version = self._version()
        known = (format.HEADER, "tables/", "files/")
        for name, size in self.sizes.items():
            if format.FILE_MEMBER.fullmatch(name):
                _check_upload(name, size)
            elif name not in known and not format.TABLE_MEMBER.fullmatch(name):
                raise unknown(name)
        return version

    def _version(self) -> int:
        with _unpacking(), self.zip.open(format.HEADER) as member:
            header = _parse(member.read(MEGABYTE).decode())
        version = header.get("format")
        if type(version) is not int or version < 1 or header.get("voevoda") != "campaign":
            raise not_an_export()
        if version > format.FORMAT:
            text = gettext_noop(
                "The file has format %(found)s; this version reads up to %(known)s."
            )
            raise RuleError(text, found=version, known=format.FORMAT)
        return version


def _check_size(file: IO[bytes]) -> None:
    """Refuse an oversized directory, which zipfile would read before we could count it."""
    file.seek(0)
    size = entries = 0
    while chunk := file.read(MEGABYTE):
        size, entries = size + len(chunk), entries + chunk.count(_DIRECTORY_ENTRY)
        if size > format.MOST_BYTES:
            limit = format.MOST_BYTES // MEGABYTE
            raise RuleError(gettext_noop("The file is larger than %(limit)s MB."), limit=limit)
    # An attached zip archive may show its own directory, hence the margin.
    if entries > 10 * format.MOST_UPLOADS:
        raise _too_many_uploads()


def _check_upload(name: str, size: int) -> None:
    if int(name.removeprefix("files/")) > format.MOST_UPLOADS:
        raise _too_many_uploads()
    if size > format.MOST_UPLOAD_BYTES:
        text = gettext_noop("An upload in the file is larger than %(limit)s MB.")
        raise RuleError(text, limit=format.MOST_UPLOAD_BYTES // MEGABYTE)


@dataclass(frozen=True)
class _Rows:
    archive: Archive
    member: str

    def __iter__(self) -> Iterator[Row]:
        with _unpacking(), self.archive.zip.open(self.member) as lines:
            while line := lines.readline(format.MOST_ROW_BYTES + 1):
                if len(line) > format.MOST_ROW_BYTES:
                    text = gettext_noop("A row of the file is larger than %(limit)s MB.")
                    raise RuleError(text, limit=format.MOST_ROW_BYTES // MEGABYTE)
                yield _parse(format.KEY_MARK.sub(self.archive.key_for, line.decode()))


def _parse(line: str) -> Row:
    check_weight(line, share=0.5)  # The row before it is still held.
    try:
        row: Any = json.loads(line)
    except RecursionError:
        raise _too_deep() from None
    brackets = _NOT_BRACKETS.sub("", _STRING.sub("", line))
    if max(accumulate(map(_DEPTHS.__getitem__, brackets)), default=0) > format.MOST_NESTING:
        raise _too_deep()
    # A database takes neither infinity, nor half of a character, nor NUL.
    json.dumps(row, allow_nan=False, ensure_ascii=False).encode()
    if not isinstance(row, dict) or ("\\u0000" in line and _NUL.search(line)):
        raise not_an_export()
    return row
