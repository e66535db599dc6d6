"""What letters add to the navigation, the home, the desk and a person's data."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from campaign.core.models import Membership
from campaign.core.queries import built_once
from campaign.core.registry import DeskItem, Link, Panel
from campaign.core.rulesets import ruleset_of
from campaign.diplomacy.access import Reader, has_post, new_to, waiting_for
from campaign.diplomacy.models import Letter, Offer, Remark, Thread
from campaign.diplomacy.pacts import standing, wording

ON_THE_DESK = 5
DESK_EXCERPT = 300
ON_THE_HOME = 3


def links(seat: Membership) -> Iterator[Link]:
    as_master = seat.is_master and seat.side_id is None
    yield Link(
        label=_("Letters"),
        url=seat.campaign.url("diplomacy:masters_threads" if as_master else "diplomacy:threads"),
        icon="mail",
        order=60,
        count=0 if as_master and not _has_post(seat) else Reader(seat, as_master).unread().count(),
    )


def _has_post(master: Membership) -> bool:
    """Kept on the seat, since every page asks it for both the letters' link and the desk's."""
    kept: dict[str, bool] = vars(master)
    if "has_post" not in kept:
        kept["has_post"] = has_post(master)
    return kept["has_post"]


def desk_tools(master: Membership) -> Iterator[Link]:
    url = master.campaign.url
    yield Link(
        label=_("Post an announcement"), url=url("diplomacy:announce"), icon="megaphone", order=30
    )
    if master.side_id:  # Other masters find them under Letters.
        threads = url("diplomacy:masters_threads")
        yield Link(label=_("All letters"), url=threads, icon="mail", order=31)
    if standing.has_pacts(master.campaign):
        yield Link(label=_("Pacts"), url=url("diplomacy:masters_pacts"), icon="handshake", order=32)


def desk_items(master: Membership) -> Iterator[DeskItem]:
    if not _has_post(master):
        return
    campaign = master.campaign
    waiting = waiting_for(master)
    first = list(waiting[:ON_THE_DESK])
    for letter in first:
        context: dict[str, Any] = {"campaign": campaign, "letter": letter}
        if letter is first[0] and len(first) > 1:
            # By their keys, so that the tap passes on no letter that came after the page was drawn.
            context["all_keys"] = waiting.values_list("key", flat=True)
        yield DeskItem(
            title=f"{letter.route}: {letter.thread.subject}",
            detail=Truncator(letter.body).chars(DESK_EXCERPT),
            url=campaign.url("diplomacy:relay"),
            icon="mail",
            actions=Panel("diplomacy/_relay_buttons.html", context),
        )
    if len(first) == ON_THE_DESK and (more := waiting.count() - ON_THE_DESK) > 0:
        title = ngettext(
            "%(count)s more letter is waiting", "%(count)s more letters are waiting", more
        )
        yield DeskItem(
            title=title % {"count": more}, url=campaign.url("diplomacy:relay"), icon="inbox"
        )
    reader = Reader(master, as_master=True)
    unread = reader.unread().select_related("thread", "sender").order_by("pk")
    for thread, letter in {letter.thread: letter for letter in unread}.items():
        yield DeskItem(
            title=f"{letter.route}: {thread.subject}",
            detail=Truncator(letter.body).chars(DESK_EXCERPT),
            url=reader.url_of(thread),
            icon="mail-open",
        )


def home_panels(seat: Membership) -> Iterator[Panel]:
    """The announcements of this turn, and any older one that he has not read."""
    turn = seat.campaign.turn
    latest = _announcements(seat.campaign_id, seat.user_id or 0, turn.number if turn else None)
    if latest:
        yield Panel("diplomacy/_announcements.html", {"seat": seat, "letters": latest})


def offer_panels(seat: Membership) -> Iterator[Panel]:
    """The offers that wait for the side's answer."""
    campaign = seat.campaign
    if seat.side_id is None or ruleset_of(campaign).pact_rules(campaign) is None:
        return
    # Building the full query takes several times as long as this one, and there is seldom any.
    if not Offer.objects.filter(to=seat.side_id, status=Offer.Status.OPEN).exists():
        return
    waiting = Offer.objects.open_in(campaign).delivered().filter(to=seat.side_id)
    if offers := [(each, wording.title(each.kind, each.turns)) for each in waiting]:
        yield Panel("diplomacy/_offers_waiting.html", {"campaign": campaign, "offers": offers})


@built_once
def _announcements(campaign_id: int, user_id: int, turn_number: int | None) -> QuerySet[Letter]:
    announcements = Letter.objects.filter(
        Q(turn_number=turn_number) | new_to(user_id),
        thread__campaign=campaign_id,
        thread__kind=Thread.Kind.ANNOUNCEMENT,
    )
    return announcements.prefetch_related("thread").order_by("-pk")[:ON_THE_HOME]


def personal_data(user: User) -> dict[str, Any]:
    letters = Letter.objects.filter(author=user).select_related("thread__campaign", "sender")
    remarks = Remark.objects.filter(author=user).select_related("side__campaign")
    return {
        "letters": [
            {
                "campaign": letter.thread.campaign.name,
                "from": letter.sender_name,
                "to": letter.addressee_names,
                "subject": letter.thread.subject,
                "text": letter.body,
                "written": letter.written_at.isoformat(),
            }
            for letter in letters.prefetch_related("thread__sides").order_by("pk")
        ],
        "council": [
            {
                "campaign": remark.side.campaign.name,
                "text": remark.body,
                "written": remark.written_at.isoformat(),
            }
            for remark in remarks.order_by("pk")
        ],
    }
