"""What invasions ask of people, and where they appear on other pages."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from campaign.core.models import Campaign, Membership
from campaign.core.registry import CalendarEntry, Duty, Group, Link
from campaign.invasions import claims, league
from campaign.invasions.news import task_text
from campaign.invasions.position import CHOICES, InvasionStep


def duties(campaign: Campaign, seats: Sequence[Membership]) -> Iterator[Duty]:
    if not league.was_ever_invaded(campaign):
        return
    for invasion in campaign.invasions.filter(step__in=CHOICES):
        movers = invasion.position.movers
        route = "invasions:pick_map" if invasion.step == InvasionStep.MAP else "invasions:tracker"
        for seat in seats:
            if invasion.role_of(seat) in movers:
                yield Duty(
                    seat=seat,
                    key=f"invasion:{invasion.step_key}",
                    title=f"{invasion.place}: {task_text(invasion)}",
                    url=invasion.url(route),
                    icon="flag",
                    since=invasion.step_since,
                    due=invasion.due_at,
                )


def claim_duties(campaign: Campaign, seats: Sequence[Membership]) -> Iterator[Duty]:
    unspent = claims.unspent_wins(campaign)
    if not unspent or not campaign.provinces.filter(owner=None).exists():
        return
    for seat in seats:
        for win in unspent.get(seat.side_id or 0, [])[:1]:
            yield Duty(
                seat=seat,
                key=f"claim:{win.battle.key}",
                title=_("Claim a free province"),
                url=campaign.get_absolute_url() + "#claim",
                icon="map-pin",
                since=win.battle.settled_at or win.battle.opened_at,
                due=None,
            )


def calendar_entries(seat: Membership) -> Iterator[CalendarEntry]:
    if not seat.campaign.is_running:
        return
    for duty in duties(seat.campaign, [seat]):
        if duty.due:
            key = duty.key.replace(":", "-")
            yield CalendarEntry(key=key, title=duty.title, url=duty.url, at=duty.due)


def links(seat: Membership) -> Iterator[Link]:
    campaign = seat.campaign
    if campaign.ruleset == league.RULESET or league.was_ever_invaded(campaign):
        url = campaign.url("invasions:list")
        yield Link(label=_("Invasions"), url=url, icon="flag", order=25, group=Group.BATTLES)


def desk_tools(master: Membership) -> Iterator[Link]:
    campaign = master.campaign
    if campaign.ruleset == league.RULESET and campaign.is_under_way:
        url = campaign.url("invasions:open")
        yield Link(label=_("Open an invasion"), url=url, icon="flag", order=20)
    if league.has_battlefields(campaign):
        url = campaign.url("invasions:battlefields")
        yield Link(label=_("Battlefields"), url=url, icon="mountain", order=55, group=Group.SET_UP)
