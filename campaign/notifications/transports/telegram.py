"""Telegram's Bot API. A channel's address is a chat's number."""

import re
from typing import Any

from django.conf import settings

from campaign.notifications.models import Channel
from campaign.notifications.transports.http import Answer, ask
from campaign.notifications.transports.post import Away, Busy, Gone, Moved, Post, Rejected, text_of

LONGEST_TEXT = 4096
LONGEST_CAPTION = 1024
_CHAT_IS_GONE = re.compile(
    r"chat not found|deactivated|PEER_ID_INVALID|CHAT_WRITE_FORBIDDEN|TOPIC_CLOSED"
    r"|rights to send (text|a message)",
    re.IGNORECASE,
)
# Even in plain text Telegram makes mentions, tags and commands of these.
_LIVE = re.compile(r"(@|#|(?<![\w/])/)(?=\w)")


def send(channel: Channel, post: Post) -> None:
    if post.picture:
        caption = text_of(post, LONGEST_CAPTION, _inert)
        fields = {"chat_id": channel.address, "caption": caption, "disable_notification": "true"}
        _call("sendPhoto", data=fields, files={"photo": ("map.png", post.picture, "image/png")})
    else:
        message = {
            "chat_id": channel.address,
            "text": text_of(post, LONGEST_TEXT, _inert),
            "link_preview_options": {"is_disabled": True},
        }
        _call("sendMessage", json=message)


def own_name() -> str:
    return str(_call("getMe")["username"])


def updates(most: int, seconds: int) -> list[dict[str, Any]]:
    """What the bot has been told and has not confirmed. Waits this long if there is nothing."""
    wanted = {"limit": most, "timeout": seconds, "allowed_updates": ["message"]}
    return list(_call("getUpdates", json=wanted, waiting=seconds))


def confirm(update_id: int) -> None:
    """Have Telegram forget this update and all before it."""
    _call("getUpdates", json={"offset": update_id + 1, "limit": 1, "timeout": 0})


def _inert(text: str) -> str:
    return _LIVE.sub("\\1\N{WORD JOINER}", text)


def _call(method: str, **request: Any) -> Any:
    answer = ask(f"{settings.TELEGRAM_API_URL}/bot{settings.TELEGRAM_TOKEN}/{method}", **request)
    if answer.body.get("ok") is not True:
        raise _failure(answer)
    return answer.body["result"]


def _failure(answer: Answer) -> Exception:
    text = answer.told("description", settings.TELEGRAM_TOKEN.partition(":")[2])
    if answer.status == 413:
        return Rejected(text)
    if "ok" not in answer.body:  # a proxy's or a censor's page says nothing about the chat
        return Away(text)
    hints = answer.body.get("parameters", {})
    if "migrate_to_chat_id" in hints:
        return Moved(str(hints["migrate_to_chat_id"]))
    if answer.status == 429:
        return Busy(text, hints.get("retry_after"))
    if answer.status == 403 or (answer.status == 400 and _CHAT_IS_GONE.search(text)):
        return Gone(text)
    return Rejected(text) if answer.status == 400 else Away(text)
