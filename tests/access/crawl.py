"""Everything that one person can get out of the site: pages, partials, downloads, feeds, mail."""

import re
from collections import Counter, deque
from html import unescape
from itertools import product
from urllib.parse import urljoin, urlsplit

from django.core import mail
from django.urls import reverse

from accounts.audience import Audience
from campaign.notifications.actions import sending
from campaign.notifications.models import CalendarFeed
from tests.access.routes import all_routes

LINK = re.compile(r'\s(?:href|src|hx-get|data-[\w-]*url)="([/?][^"#]*)')
CSRF_TOKEN = re.compile(r"\b[a-zA-Z0-9]{64}\b(?<![0-9a-f]{64})")
QUERIES_A_PAGE = 8
# Every query parameter that picks what a page shows, aimed at red.
PRYING = "?for=red&side=red&squad=hunters&key=a&at=a&army=r1&target=a&seen=&stage="


def guesses(campaign, user):
    """What to try for each parameter of a route: the true keys, whosever they are."""

    def keys(rows, field="key"):
        return list(rows.order_by("pk").values_list(field, flat=True))

    return {
        "campaign": [campaign.key],
        "campaign_key": [campaign.key],
        "battle_key": keys(campaign.battles),
        "invasion_key": keys(campaign.invasions),
        "seat_key": keys(campaign.seats.filter(side__key="red"))[:1],
        "key": keys(campaign.armies) + keys(campaign.threads) + keys(campaign.turns),
        "slug": keys(campaign.squads.filter(key="hunters"), "slug"),
        "number": keys(campaign.turns, "number"),
        "token": keys(CalendarFeed.objects.filter(user=user), "token"),
    }


def doors(campaign, user):
    """The walk has shown that the masters' and the owner's routes turn everyone else away."""
    known = guesses(campaign, user)
    for route in all_routes():
        if route.group != "allauth" and route.audience not in (Audience.MASTER, Audience.OWNER):
            names = sorted(route.parameters)
            for values in product(*(known.get(name, ()) for name in names)):
                if route.name != "hosting:healthz":
                    yield reverse(route.name, kwargs=dict(zip(names, values, strict=True)))


def fetch(client, url, **headers):
    response = client.get(url, headers=headers)
    sent = [response.get(name, "") for name in ("Location", "HX-Trigger", "Content-Disposition")]
    text = f"{response.status_code} {sent}\n{response.getvalue().decode(errors='replace')}"
    return response.status_code, CSRF_TOKEN.sub("", text)


def pages(client, starts):
    """Each address and its answer, following every link. Each page is also pried at by htmx."""
    queue, asked, queries = deque(starts), set(), Counter()
    while queue:
        url = queue.popleft()
        path = urlsplit(url).path
        if url in asked or queries[path] >= QUERIES_A_PAGE:
            continue
        asked.add(url)
        queries[path] += 1
        status, text = fetch(client, url)
        yield url, text
        if status == 200 and url == path:
            yield url + PRYING, fetch(client, url + PRYING, HX_Request="true")[1]
        links = (urljoin(url, unescape(link)) for link in LINK.findall(text))
        queue.extend(link for link in links if not link.startswith(("/static/", "/accounts/")))


def mails(user):
    sending.send_due()
    his = [message for message in mail.outbox if user.email in message.to]
    for number, message in enumerate(his):
        parts = [message.subject, message.body, *(part.content for part in message.alternatives)]
        yield f"mail {number}", "\n".join(parts)


def everything(client, seat):
    yield from mails(seat.user)
    yield from pages(client, doors(seat.campaign, seat.user))
