"""Whose fault it is that a mail did not go."""

import re
from enum import Enum, auto
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException

from campaign.notifications.message import one_line

# Closing down, and "sign in first": said at any stage, these are about no one mail.
SERVER_CODES = {421, 454, 530, 534, 535, 538}
TOO_LARGE = 552
# Many servers put off judging the sender until they have the recipient or the text, so only the
# reply itself tells that it concerns the site. RFC 3463's codes come first, then usual words.
_ABOUT_THE_SITE = re.compile(
    r"""
    ^[45]\.(1\.[78] | 3\.[12] | 4\.5 | 7\.(8|9|2[0-8]|57|60))\b
    | \bsender\b | \bfrom[ ](address|header|domain) | send[ ]?as | not[ ]verified
    | \brelay(ing)?[ ](access|denied|not|is[ ]not|prohibited) | \bto[ ]relay\b
    | authenticat | \bauth\b | client[ ]host | helo[ ]command
    | recipient[ ]address[ ]rejected:[ ]access[ ]denied$
    | \b(spf|dkim|dmarc)\b | (block|black)[ ]?list | blocked[ ]using
    | (daily|hourly|sending|submission|relay)[ \w]*(limit|quota) | rate[ ]?limit
    | too[ ]many[ ](messages|e?mails)
    """,
    re.IGNORECASE | re.VERBOSE,
)
# These name the reader's own mailbox, whatever words follow.
_ABOUT_THE_READER = re.compile(r"[45]\.(1\.[1-36]|2\.[13])\b|.*\b(user unknown|no such user)", re.I)
_ADDRESS_OR_LINK = re.compile(r"\S*(@|://)\S*")


class Fault(Enum):
    SERVER = auto()  # no mail can go until it is mended
    PASSING = auto()  # this mail may go later
    LASTING = auto()  # this mail never will


def fault_of(error: OSError) -> Fault:
    code, text = _reply(error)
    about_the_mail = isinstance(error, SMTPRecipientsRefused | SMTPDataError) or code == TOO_LARGE
    if code in SERVER_CODES or not about_the_mail:
        return Fault.SERVER
    words = one_line(_ADDRESS_OR_LINK.sub("", text))
    if _ABOUT_THE_SITE.search(words) and not _ABOUT_THE_READER.match(words):
        return Fault.SERVER
    return Fault.LASTING if code >= 500 else Fault.PASSING


def describe(error: Exception) -> str:
    code, text = _reply(error)
    return one_line(f"{code} {text}" if code else f"{type(error).__name__}: {error}")[:300]


def _reply(error: Exception) -> tuple[int, str]:
    text: bytes | str
    code, text = 0, ""
    if isinstance(error, SMTPRecipientsRefused) and error.recipients:
        code, text = next(iter(error.recipients.values()))
    elif isinstance(error, SMTPResponseException):
        code, text = error.smtp_code, error.smtp_error
    return code, text.decode(errors="replace") if isinstance(text, bytes) else text
