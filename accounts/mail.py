import logging

from django.core.mail import EmailMessage

logger = logging.getLogger(__name__)


def send_now(message: EmailMessage) -> None:
    """Try once. A mail server that is down must not break the page; the user can ask again."""
    try:
        message.send()
    except OSError:
        logger.exception("Could not send the account mail %r", message.subject)
