"""What turns ask of players and of masters."""

from collections.abc import Iterator, Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.core import registry
from campaign.core.models import Campaign, Membership, Turn
from campaign.core.registry import CalendarEntry, DeskItem, Duty, Group, Link, Panel
from campaign.orders.readiness import Team, teams_of
from campaign.turns.actions.advancing import retried_at
from campaign.turns.news import failure_text
from campaign.ui.times import when_text


def duties(campaign: Campaign, seats: Sequence[Membership]) -> Iterator[Duty]:
    turn = campaign.turn
    playing = [(seat, seat.side) for seat in seats if seat.side and not seat.side.is_out]
    if turn is None or turn.phase != Turn.Phase.ORDERS or not playing:
        return
    teams = teams_of(campaign, turn, {side for _seat, side in playing})
    for seat, side in playing:
        # Left on the seat, since the page that lists his duties shows his team too.
        team = vars(seat)["team"] = teams.get(side.key, Team())
        if seat in team.awaited if team.members else not team.is_ready:
            yield Duty(
                seat=seat,
                key=f"orders:{turn.key}",
                title=_("Give orders for turn %(number)s") % {"number": turn.number},
                url=campaign.get_absolute_url() + "#orders",
                icon="scroll-text",
                since=turn.opened_at,
                due=turn.orders_due,
            )


def desk_items(master: Membership) -> Iterator[DeskItem]:
    campaign = master.campaign
    if campaign.set_aside_at:
        detail = failure_text()
        if moment := retried_at(campaign):
            detail += " " + _("The site tries again at %(time)s.") % {"time": when_text(moment)}
        yield DeskItem(
            title=_("The campaign is stuck: a step keeps failing"),
            detail=detail,
            url=campaign.url("turns:desk"),
            icon="triangle-alert",
            actions=Panel("turns/_retry.html", {"campaign": campaign}),
        )


def calendar_entries(seat: Membership) -> Iterator[CalendarEntry]:
    campaign, turn = seat.campaign, seat.campaign.turn
    if campaign.is_running and turn and turn.phase == Turn.Phase.ORDERS and turn.orders_due:
        yield CalendarEntry(
            key=f"orders-{turn.key}",
            title=_("Orders for turn %(number)s are due") % {"number": turn.number},
            url=campaign.get_absolute_url(),
            at=turn.orders_due,
        )


def links(seat: Membership) -> Iterator[Link]:
    campaign = seat.campaign
    yield Link(label=_("Campaign"), url=campaign.get_absolute_url(), icon="map", order=0)
    if campaign.turn is not None:
        url = campaign.url("turns:latest_report")
        yield Link(label=_("News"), url=url, icon="newspaper", order=40, group=Group.NEWS)
    if seat.is_master:
        waiting = len(waiting_for(seat))
        url = campaign.url("turns:desk")
        yield Link(label=_("Desk"), url=url, icon="gavel", order=10, count=waiting)


def desk_tools(master: Membership) -> Iterator[Link]:
    campaign = master.campaign
    if campaign.turn is not None:
        url = campaign.url("turns:whole_map")
        yield Link(label=_("The whole map"), url=url, icon="eye", order=2)
    label, url = _("All records, in admin"), reverse("admin:index")
    yield Link(label=label, url=url, icon="layers", order=80, group=Group.REPAIR)
    if campaign.is_under_way:
        url = campaign.url("turns:end")
        yield Link(label=_("End the campaign"), url=url, icon="flag", order=90, group=Group.ENDING)


def waiting_for(master: Membership) -> list[DeskItem]:
    """The desk's items, kept on the seat since the desk and its link both ask for them."""
    cache: dict[str, list[DeskItem]] = vars(master)
    if "waiting" not in cache:
        cache["waiting"] = [item for find in registry.desk_items for item in find(master)]
    return cache["waiting"]
