"""Discord's webhooks. A channel's address is `ID/TOKEN`, with `/THREAD` if it names a thread.

The host that a master pasted is not kept, so no post can go anywhere but to DISCORD_API_URL.
"""

import json
import re
from typing import Any

from django.conf import settings

from campaign.notifications.models import Channel
from campaign.notifications.transports.http import ask
from campaign.notifications.transports.post import Away, Busy, Gone, Post, Rejected, text_of

LONGEST_TEXT = 2000
NO_PREVIEWS, SILENT = 1 << 2, 1 << 12
# An unknown channel or thread, and a forum that takes posts only in threads.
HOPELESS_CODES = (10003, 220001)
_WEBHOOK = re.compile(
    r"https://(?:canary\.|ptb\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks"
    r"/(\d{1,20})/([\w-]{1,200})/?(?:\?(?:wait=\w+&?)?(?:thread_id=(\d{1,20}))?)?",
    re.ASCII,
)
# Markdown, mentions, emoji, times and links, and the dot that makes a numbered list.
_LIVE = re.compile(r"[\\*_~`|>#\-\[\]<:@]|(?<=\d)\.(?=\s)")


def address_in(webhook: str) -> str | None:
    found = _WEBHOOK.fullmatch(webhook)
    return "/".join(filter(None, found.groups())) if found else None


def send(channel: Channel, post: Post) -> None:
    number, token, *thread = channel.address.split("/")
    message = {
        "content": text_of(post, LONGEST_TEXT, _inert),
        "allowed_mentions": {"parse": []},
        "flags": NO_PREVIEWS | (SILENT if post.picture else 0),
    }
    request: dict[str, Any] = {"json": message}
    if post.picture:
        files = {"files[0]": ("map.png", post.picture, "image/png")}
        request = {"data": {"payload_json": json.dumps(message)}, "files": files}
    # Without `wait`, a message that was lost would be answered like one that was posted.
    query = {"wait": "true"} | ({"thread_id": thread[0]} if thread else {})
    answer = ask(f"{settings.DISCORD_API_URL}/webhooks/{number}/{token}", params=query, **request)
    if answer.status == 200 and "id" in answer.body:
        return
    text, code = answer.told("message", token), answer.body.get("code")
    if answer.status == 429:
        raise Busy(text, answer.body.get("retry_after", answer.headers.get("Retry-After")))
    # A 403 with no code of Discord's own comes from something in between.
    if answer.status == 404 or (answer.status in (401, 403) and code) or code in HOPELESS_CODES:
        raise Gone(text)
    raise Rejected(text) if answer.status in (400, 413) else Away(text)


def _inert(text: str) -> str:
    return _LIVE.sub(r"\\\g<0>", text)
