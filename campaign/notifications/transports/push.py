"""Web Push (RFC 8030, 8291 and 8292). A channel's address is a browser's endpoint.

The cryptography is imported when first needed, to spare memory.
"""

import json
import re
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from campaign.notifications.models import Channel
from campaign.notifications.transports.http import ask
from campaign.notifications.transports.post import Away, Busy, Gone, Post, Rejected, fitted

LONGEST_PAYLOAD = 3993
# A notification shows a few lines, and the rest is a tap away.
LONGEST_TITLE, LONGEST_BODY = 200, 500
KEPT_SECONDS = 3 * 24 * 3600
SIGNED_SECONDS = 12 * 3600
_KNOWN_ORIGIN = re.compile(
    r"https://((fcm|android)\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple|notify\.windows)\.com)"
)
# Matched as a whole, so that no two parsers can differ on where it leads.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::\d+)?)/[!-\[\]-~]+", re.ASCII)


def origin_of(endpoint: str) -> str | None:
    """The push service that an endpoint belongs to, if the site may post there."""
    found = _ENDPOINT.fullmatch(endpoint)
    if found and (_KNOWN_ORIGIN.fullmatch(found[1]) or found[1] in settings.PUSH_SERVICES):
        return found[1]
    return None


def public_key() -> str:
    """What browsers know the site by."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = _signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(key)


def _signer() -> Any:
    """The key follows from SECRET_KEY, so every process has the same and none is stored."""
    from cryptography.hazmat.primitives.asymmetric import ec
    from py_vapid import Vapid02

    # 31 bytes are always below the order of the curve.
    number = int.from_bytes(salted_hmac("web push", "key", algorithm="sha256").digest()[:31])
    return Vapid02(ec.derive_private_key(number + 1, ec.SECP256R1()), conf={"no-strict": True})


def encrypted(content: bytes, p256dh: str, auth: str) -> bytes:
    """Raises ValueError unless the keys are a browser's."""
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
    if (len(point), len(secret)) != (65, 16):
        raise ValueError("These are not the keys of a subscription")
    ours = ec.generate_private_key(ec.SECP256R1())
    return bytes(http_ece.encrypt(content, private_key=ours, dh=point, auth_secret=secret))


def send(channel: Channel, post: Post) -> None:
    origin = origin_of(channel.address)
    if origin is None:
        raise Gone("The push service is no longer allowed")
    if channel.keys["site"] != public_key():
        raise Gone("The site's key has changed")
    claims = {
        "aud": origin,
        "sub": f"https://{urlsplit(settings.SITE_URL).hostname}",
        "exp": int(timezone.now().timestamp()) + SIGNED_SECONDS,
    }
    headers = _signer().sign(claims) | {
        "TTL": str(KEPT_SECONDS),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
    }
    content = encrypted(_payload(post), channel.keys["p256dh"], channel.keys["auth"])
    answer = ask(channel.address, content=content, headers=headers)
    if answer.status in (200, 201, 202):
        return
    text = str(answer.status)
    if answer.status in (404, 410):
        raise Gone(text)
    if answer.status in (406, 429):  # Windows says 406
        raise Busy(text, answer.headers.get("Retry-After"))
    raise Rejected(text) if 400 <= answer.status < 500 else Away(text)


def _payload(post: Post) -> bytes:
    title = fitted(post.subject, lambda text: len(text) <= LONGEST_TITLE)

    def packed(body: str) -> bytes:
        # A second copy with the same tag replaces the first on the screen.
        fields = {"title": title, "body": body, "url": post.url, "tag": post.identity}
        return json.dumps(fields, ensure_ascii=False).encode()

    def fits(body: str) -> bool:
        return len(body) <= LONGEST_BODY and len(packed(body)) <= LONGEST_PAYLOAD

    return packed(fitted("\n".join([post.source, *post.lines]), fits))
