"""Whose fault it is that a mail did not go."""

from enum import Enum, auto
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException

from campaign.notifications.message import one_line

# Closing down, and "sign in first": said at any stage, these are about no one mail.
SERVER_CODES = {421, 530}
TOO_LARGE = 552


class Fault(Enum):
    SERVER = auto()  # no mail can go until it is mended
    PASSING = auto()  # this mail may go later
    LASTING = auto()  # this mail never will


def fault_of(error: OSError) -> Fault:
    code, _text = _reply(error)
    about_the_mail = isinstance(error, SMTPRecipientsRefused | SMTPDataError) or code == TOO_LARGE
    if code in SERVER_CODES or not about_the_mail:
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
