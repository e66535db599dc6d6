"""A row of the outbox as a mail in text and HTML, or as a post, in its reader's language."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _

from accounts.links import absolute
from accounts.reading import as_reader
from campaign.notifications.message import one_line, worded
from campaign.notifications.models import Channel, Mail
from campaign.notifications.transports.post import Post


def site_host() -> str:
    return urlsplit(settings.SITE_URL).hostname or "localhost"


def render(mail: Mail) -> EmailMultiAlternatives:
    language = mail.language or settings.LANGUAGE_CODE
    with as_reader(mail.user) if mail.user else translation.override(language):
        email = _account_mail(mail) if mail.is_about_account else _campaign_mail(mail)
    email.to = [mail.user.email if mail.user else mail.address]
    identity = _identity(mail)
    email.extra_headers["Message-ID"] = f"<{identity}@{site_host().encode('idna').decode()}>"
    email.extra_headers["Auto-Submitted"] = "auto-generated"
    return email


def words_of(mail: Mail) -> dict[str, Any]:
    """The fields of its message, in the active language if it has a bulletin."""
    return worded(mail.bulletin.wordings) if mail.bulletin else dict(mail.message)


def _source(mail: Mail) -> str:
    return one_line(mail.campaign.name if mail.campaign else _("Voevoda"))


def _identity(mail: Mail) -> str:
    """The same at every attempt, so a client can drop a copy. Replies quote it, hence the hash."""
    return sha256(mail.token.encode()).hexdigest()[:32]


@contextmanager
def as_its_reader(channel: Channel) -> Iterator[None]:
    """A group reads in the language that its masters chose, and in the campaign's zone."""
    if channel.user:
        with as_reader(channel.user):
            yield
    else:
        zone = channel.owning_campaign().time_zone
        with translation.override(channel.language), timezone.override(zone):
            yield


def post_of(mail: Mail, picture: bytes | None) -> Post:
    message = words_of(mail)
    return Post(
        source=_source(mail),
        subject=one_line(message["subject"]),
        lines=() if picture else tuple(message["lines"]),
        url=absolute(message["url"]),
        identity=_identity(mail),
        picture=picture,
    )


def _campaign_mail(mail: Mail) -> EmailMultiAlternatives:
    message = words_of(mail)
    source = _source(mail)
    unsubscribe = absolute(reverse("notifications:unsubscribe", args=[mail.token]))
    context = {
        **message,
        "subject": one_line(message["subject"]),
        "source": source,
        "url": absolute(message["url"]),
        "parts": [part | {"url": absolute(part["url"])} for part in message.get("parts", ())],
        "unsubscribe": unsubscribe,
        "choices": absolute(reverse("notifications:choices")) if mail.user else "",
    }
    email = EmailMultiAlternatives(
        # The dot is not ASCII, so the whole header is encoded and a name like "=?…?=" stays text.
        subject=f"{context['subject']} · {source}",
        body=render_to_string("notifications/mail.txt", context),
        headers={
            "List-Unsubscribe": f"<{iri_to_uri(unsubscribe)}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    email.attach_alternative(render_to_string("notifications/mail.html", context), "text/html")
    return email


def _account_mail(mail: Mail) -> EmailMultiAlternatives:
    subject, text = one_line(mail.message["subject"]), mail.message["text"]
    email = EmailMultiAlternatives(subject=subject, body=text)
    paragraphs = [list(map(_line, part.splitlines())) for part in re.split(r"\n{2,}", text)]
    context = {"subject": subject, "source": site_host(), "paragraphs": paragraphs}
    email.attach_alternative(render_to_string("notifications/mail.html", context), "text/html")
    return email


def _line(text: str) -> dict[str, str]:
    """allauth's own links end their lines. One that is part of a user's name stays text."""
    link = re.search(r"https?://\S+/accounts/\S+$", text)
    return {"text": text[: link.start()], "url": link[0]} if link else {"text": text}
