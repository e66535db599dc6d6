"""What time, a pause and the campaign's end do to invasions. Runs under the lock."""

from datetime import datetime

from django.utils import timezone

from campaign.battles.actions.assigning import set_players
from campaign.battles.draw import Draw
from campaign.battles.models import Battle, Summons
from campaign.battles.summonses import falls_to_the_site
from campaign.core.automation import automated_sides
from campaign.core.models import Campaign
from campaign.core.registry import Postpone
from campaign.invasions import league, news
from campaign.invasions.actions import progress
from campaign.invasions.models import Invasion, Result
from campaign.invasions.position import InvasionStep
from campaign.rules.invasion import Status, stopped


def review_invasions(campaign: Campaign, now: datetime) -> datetime | None:
    """The only place where a confirmed result moves a tracker while the campaign runs."""
    looks = [_review(invasion, now) for invasion in campaign.invasions.running().with_sides()]
    return min(filter(None, [*looks, league.ends_at(campaign)]), default=None)


def _review(invasion: Invasion, now: datetime) -> datetime | None:
    if battle := invasion.current_battle():
        if battle.status == Battle.Status.SETTLED:
            progress.apply_battle(invasion, battle, now)
        else:
            _follow_the_site(invasion, battle)
    elif invasion.due_at is not None and invasion.due_at <= now:
        missed = InvasionStep(invasion.step)
        invasion.position = progress.default_choice(invasion)
        progress.proceed(invasion, now)
        news.tell_default(invasion, missed)
    elif not invasion.step or progress.waits_for_the_site(invasion):
        progress.proceed(invasion, now)
        news.tell_movers(invasion)
    # The battles' own chore has already run, and has not seen what was done just now.
    is_new = invasion.battle_id != (battle and battle.pk)
    current = invasion.battle if is_new else battle
    if current and _is_left_to_the_site(current):
        return now
    return current.due_at if current and is_new else invasion.due_at


def _is_left_to_the_site(battle: Battle) -> bool:
    parties = battle.parties.all()
    return battle.status == Battle.Status.FIGHTING and all(each.is_automated for each in parties)


def _follow_the_site(invasion: Invasion, battle: Battle) -> None:
    """While a battle is open, a person may take a side over from the site, or leave it to it."""
    empty = [party for party in battle.parties.all() if not party.active_players]
    automated = automated_sides(invasion.campaign) if empty else set()
    for party in empty:
        if party.is_automated == (party.key in automated):
            continue
        party.is_automated = not party.is_automated
        draw = Draw(invasion.campaign, invasion.dice)
        passed = {each.seat_id for each in party.summonses.filter(answer=Summons.Answer.PASSED)}
        draw.seats = [seat for seat in draw.seats if seat.pk not in passed]
        if team := draw.players(battle.subject, [party], {}, invasion.team_size)[party.key]:
            set_players(party, team, must_answer=True)
        # A party that all have passed on stays the site's, though its side is not.
        elif party.is_automated or not falls_to_the_site(party):
            party.save(update_fields=["is_automated"])


def postpone_choices(campaign: Campaign, postpone: Postpone) -> None:
    for invasion in campaign.invasions.running():
        invasion.due_at = invasion.due_at and postpone(invasion.due_at)
        invasion.save(update_fields=["due_at"])


def close_invasions(campaign: Campaign) -> None:
    """A result that was confirmed in time still counts; what is left is abandoned."""
    now = timezone.now()
    for invasion in campaign.invasions.running().with_sides():
        if battle := invasion.uncounted_battle():
            progress.apply_battle(invasion, battle, now)
        if invasion.ladder.running:
            after = stopped(invasion.ladder, Status.ABANDONED)
            progress.end(invasion, after, Result(kind=Result.Kind.CLOSED), now)
