"""The one reader of army lists. It goes by content, since a file's name often misleads."""

import re
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from campaign.readers import limits, text
from campaign.readers.kinds import ZIP_MARK, Kind, expecting, refuse_other
from campaign.readers.lists import pasted, roster
from campaign.readers.lists.values import Reading
from campaign.rules.errors import RuleError, gettext_noop

_XML = re.compile(r"<[?!a-zA-Z]")
_JSON = re.compile(r'\{\s*["}]')


def read_list(content: bytes | str, encoding: str | None = None) -> Reading:
    """Read a file's bytes or pasted text. Text that is not understood comes back with no units."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    limits.check_size(data, limits.LIST_BYTES)
    if isinstance(content, str):
        return _read(content)
    with expecting(data, Kind.ARMY_LIST):
        unpacked = _unzip(data) if data.startswith(ZIP_MARK) else data
        reading = _read(text.decode(unpacked, encoding))
    if not reading.units:
        refuse_other(data, Kind.ARMY_LIST, Kind.TABLE)  # any text with commas passes for a table
    return reading


def is_army_list(content: bytes | str) -> bool:
    try:
        return len(read_list(content).units) > 1
    except RuleError:
        return False


def _read(content: str) -> Reading:
    bare = content.lstrip("\ufeff").strip()
    if _XML.match(bare):
        return roster.from_xml(bare)
    return roster.from_json(bare) if _JSON.match(bare) else pasted.from_text(content)


def _unzip(data: bytes) -> bytes:
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith(".ros") and "__MACOSX" not in member.filename
            ]
            if len(members) > 1:
                raise RuleError(gettext_noop("The archive holds several lists. Send only one."))
            # The other methods unpack without bound, however little is asked for.
            if not members or members[0].compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise roster.not_a_roster()
            with archive.open(members[0]) as file:
                unpacked = file.read(limits.LIST_UNPACKED_BYTES + 1)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise roster.damaged() from None
    if len(unpacked) > limits.LIST_UNPACKED_BYTES:
        raise RuleError(
            gettext_noop("The list unpacks to more than %(limit)s MB."),
            limit=limits.LIST_UNPACKED_BYTES // limits.MEGABYTE,
        )
    return unpacked
