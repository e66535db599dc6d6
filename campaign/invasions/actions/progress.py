"""Moves an invasion on to the next thing that a person must do. Runs under the lock."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from campaign.battles.actions import progress as battle_progress
from campaign.battles.actions.opening import BattlePlan, PartyPlan, open_battles
from campaign.battles.models import Battle
from campaign.core import schedule
from campaign.core.automation import automated_sides
from campaign.core.fields import new_key
from campaign.core.locking import touch
from campaign.core.models import Membership
from campaign.invasions import league, news
from campaign.invasions.actions.files import stocked_battlefields
from campaign.invasions.battlefields import default_ground
from campaign.invasions.judging import as_briefed, decision_of
from campaign.invasions.models import BATTLE_KIND, Invasion, Result
from campaign.invasions.position import (
    CHOICES,
    Briefing,
    Ground,
    InvasionStep,
    Position,
    Proposal,
    opponent,
    victor,
)
from campaign.rules import codec
from campaign.rules import invasion as rules
from campaign.rules.invasion import Ladder, Role, Status
from campaign.rules.invasion.events import Fought

# Players by the key of their side.
Teams = Mapping[str, Sequence[Membership]]


def proceed(invasion: Invasion, now: datetime, teams: Teams | None = None) -> None:
    """Take every default that needs no waiting, and begin the step that is left."""
    automated = automated_sides(invasion.campaign)
    while (taken := _after_the_sites_choice(invasion, automated)) is not None:
        invasion.position = taken
    if invasion.step != invasion.position.step:
        _begin(invasion, now, teams or {})
    invasion.save()
    touch(invasion.campaign)


def _after_the_sites_choice(invasion: Invasion, automated: set[str]) -> Position | None:
    """The position once the site has chosen for its sides, or None if it has nothing to do."""
    position = invasion.position
    offer = position.proposal if position.ladder.running else None
    if offer and invasion.side(opponent(offer.by)).key in automated:
        return with_garrisons(position, offer.garrisons)
    if position.step not in CHOICES:
        return None
    by_site = [role for role in position.movers if invasion.side(role).key in automated]
    if len(by_site) == len(position.movers):
        return default_choice(invasion)
    if by_site:
        return replace(position, proposal=Proposal(by_site[0], position.ladder.rules.garrisons))
    return None


def waits_for_the_site(invasion: Invasion) -> bool:
    return _after_the_sites_choice(invasion, automated_sides(invasion.campaign)) is not None


def default_choice(invasion: Invasion) -> Position:
    position = invasion.position
    if position.step == InvasionStep.GARRISONS:
        return with_garrisons(position, position.ladder.rules.garrisons)
    if position.step == InvasionStep.COUNTERATTACK:
        return replace(position, holding=True)
    fields = stocked_battlefields(invasion.campaign)
    return with_map(position, default_ground(invasion, fields))


def with_garrisons(position: Position, garrisons: tuple[int, ...]) -> Position:
    ladder = rules.agree_garrisons(position.ladder, garrisons)
    return replace(position, ladder=ladder, garrisons_agreed=True, proposal=None)


def with_map(position: Position, ground: Ground) -> Position:
    return replace(position, maps=position.maps | {position.ladder.map_slot: ground})


def _begin(invasion: Invasion, now: datetime, teams: Teams) -> None:
    invasion.step, invasion.step_key, invasion.step_since = invasion.position.step, new_key(), now
    invasion.due_at = choice_deadline(invasion, now)
    if invasion.step == InvasionStep.BATTLE:
        invasion.battle = open_battle(invasion, now, teams)


def choice_deadline(invasion: Invasion, now: datetime) -> datetime | None:
    if invasion.step not in CHOICES:
        return None
    return schedule.deadline_after(invasion.campaign, now, timedelta(hours=invasion.choice_hours))


def battle_deadline(invasion: Invasion, now: datetime) -> datetime:
    return schedule.deadline_after(invasion.campaign, now, timedelta(days=invasion.battle_days))


def open_battle(invasion: Invasion, now: datetime, teams: Teams) -> Battle:
    ground = invasion.position.ground
    if ground and (listed := invasion.campaign.battlefields.filter(key=ground.key).first()):
        # A master may have corrected the map since it was picked.
        ground = listed.ground(lot=ground.lot)
        invasion.position = with_map(invasion.position, ground)
    number = invasion.results.standing().count() + 1
    parties = [
        PartyPlan(
            key=invasion.side(role).key,
            briefing=codec.dump(
                Briefing(
                    invasion=invasion.key,
                    role=role,
                    number=number,
                    ladder=invasion.ladder,
                    ground=ground,
                    terrain=invasion.terrain,
                )
            ),
            players=teams.get(invasion.side(role).key),
        )
        for role in Role
    ]
    subject = f"{invasion.key}.{invasion.battles.count() + 1}"
    (battle,) = open_battles(
        invasion.campaign,
        BATTLE_KIND,
        [BattlePlan(subject=subject, place=invasion.place, parties=parties)],
        dice=invasion.dice,
        due_at=battle_deadline(invasion, now),
        team_size=invasion.team_size,
    )
    return battle


def apply_battle(invasion: Invasion, battle: Battle, now: datetime) -> None:
    """Move the ladder by a settled battle, and go on to the next step."""
    result = count_battle(invasion, battle, now)
    _go_on(invasion, now)
    # Battles by lot follow each other in seconds, so only the last of them is news.
    is_news = battle.settled_by != Battle.SettledBy.DICE or invasion.step != InvasionStep.BATTLE
    if is_news and not invasion.campaign.has_ended:
        news.tell_result(invasion, result)


def count_battle(invasion: Invasion, battle: Battle, now: datetime) -> Result:
    """Record a settled battle by the rules of its briefing. The next step is not begun."""
    todays_rules, before = invasion.ladder.rules, as_briefed(invasion.ladder, battle)
    outcome, crossings_taken = decision_of(battle)
    after, (fought, *_ended) = rules.advance(before, outcome, crossings_taken=crossings_taken)
    assert isinstance(fought, Fought)
    winner = victor(before, fought.outcome)
    result = Result(
        kind=Result.Kind.BATTLE,
        battle=battle,
        outcome=fought.outcome,
        winner=invasion.side(winner) if winner else None,
        rule=fought.rule,
    )
    invasion.position = replace(invasion.position, ladder=before)
    _move(invasion, replace(after, rules=todays_rules), result, now)
    return result


def end(invasion: Invasion, after: Ladder, result: Result, now: datetime) -> None:
    """End the invasion without a battle."""
    call_off_battle(invasion)
    _move(invasion, after, result, now)
    proceed(invasion, now)


def _move(invasion: Invasion, after: Ladder, result: Result, now: datetime) -> None:
    result.invasion, result.at = invasion, now
    result.stored_before, result.stored_after = invasion.stored_position, codec.dump(after)
    result.save()
    invasion.position = replace(invasion.position, ladder=after, holding=False)
    invasion.step, invasion.battle = "", None
    if after.status == Status.CONQUERED:
        league.hand_over(invasion, invasion.invader)


def _go_on(invasion: Invasion, now: datetime) -> None:
    # One that is about to be closed should have nobody drawn for another battle.
    if not (invasion.ladder.running and invasion.campaign.has_ended):
        proceed(invasion, now)


def call_off_battle(invasion: Invasion) -> None:
    if invasion.battle is not None:
        battle_progress.finish(invasion.battle, Battle.Status.CANCELLED)
        invasion.battle = None


def teams_of(battle: Battle) -> Teams:
    """Those of a battle's players who may play it again."""
    teams = {
        party.key: [seat for seat in party.active_players if seat.side_id in (None, party.side_id)]
        for party in battle.parties.all()
    }
    return {key: team for key, team in teams.items() if team}
