from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone

from campaign.battles import news
from campaign.battles.actions.assigning import summon
from campaign.battles.actions.benching import bench_the_absent
from campaign.battles.actions.inheriting import inherit
from campaign.battles.actions.progress import choice_deadline
from campaign.battles.draw import Draw
from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle, Party
from campaign.battles.summonses import falls_to_the_site
from campaign.core.automation import automated_sides
from campaign.core.models import Campaign, Membership, Side, Turn
from campaign.core.sides import sides_of
from campaign.rules.dice import Dice


@dataclass(frozen=True, kw_only=True)
class PartyPlan:
    """`key` is a side's key or NEUTRAL. With `players` given there is no draw for the party."""

    key: str
    briefing: Any
    must_choose: bool = False
    is_unaware: bool = False
    players: Sequence[Membership] | None = None


@dataclass(frozen=True, kw_only=True)
class BattlePlan:
    subject: str
    place: str
    parties: Sequence[PartyPlan]


def open_battles(
    campaign: Campaign,
    kind: str,
    plans: Sequence[BattlePlan],
    *,
    dice: Dice,
    due_at: datetime | None,
    turn: Turn | None = None,
    team_size: int = 1,
) -> list[Battle]:
    """Make the battles, draw their players and tell them, in a fixed number of queries.

    Call it under the lock, and wake the campaign afterwards unless it is being advanced.
    """
    if not plans:
        return []
    bench_the_absent(campaign, timezone.now())
    battles = Battle.objects.bulk_create(
        _battle(campaign, kind, plan, turn, due_at) for plan in plans
    )
    sides = sides_of(campaign)
    automated = automated_sides(campaign)
    line_ups = [
        [_party(battle, party, sides.get(party.key), automated) for party in plan.parties]
        for battle, plan in zip(battles, plans, strict=True)
    ]
    _seat_players(Draw(campaign, dice, due_at), plans, line_ups, _carried_players(turn), team_size)

    opened = list(Battle.objects.filter(pk__in=[battle.pk for battle in battles]).with_parties())
    played = set()
    if turn is not None:
        inherit(turn, opened)
        if campaign.rulings_wait_days is not None:
            played = set(campaign.battles.played_earlier(turn))
    to_play = [b for b in opened if b not in played or any(p.draw for p in b.parties.all())]
    news.tell_drawn(campaign, to_play, f"drawn:{opened[0].key}")
    news.ask_for_players(campaign, opened, opened[0].key)
    return opened


def _battle(
    campaign: Campaign, kind: str, plan: BattlePlan, turn: Turn | None, due_at: datetime | None
) -> Battle:
    now = timezone.now()
    has_choice = any(party.must_choose for party in plan.parties)
    return Battle(
        campaign=campaign,
        turn=turn,
        kind=kind,
        subject=plan.subject,
        place=plan.place,
        status=Battle.Status.PREPARING if has_choice else Battle.Status.FIGHTING,
        opened_at=now,
        due_at=due_at,
        choose_by=choice_deadline(now, due_at) if due_at and has_choice else None,
    )


def _party(battle: Battle, plan: PartyPlan, side: Side | None, automated: set[str]) -> Party:
    by_site = side.key in automated if side else battle.campaign.neutrals == Campaign.Neutrals.SITE
    return Party(
        battle=battle,
        key=plan.key,
        side=side,
        is_automated=by_site,
        is_veiled=side is None and battle.campaign.neutrals == Campaign.Neutrals.FREE,
        briefing=plan.briefing,
        must_choose=plan.must_choose,
        is_unaware=plan.is_unaware,
    )


def _carried_players(turn: Turn | None) -> dict[tuple[str, str], list[Membership]]:
    if turn is None:
        return {}
    carried = Battle.objects.filter(
        campaign=turn.campaign_id, turn__number=turn.number - 1, status=Battle.Status.CARRIED
    )
    kept = {}
    for battle in carried.standing().with_parties():
        for party in battle.parties.all():
            # Once it has been reported, it stays with whoever played it: the site too.
            is_played = battle.has_reports and falls_to_the_site(party)
            players = [seat for seat in party.active_players if is_played or not seat.is_benched]
            if players or (is_played and party.is_automated):
                kept[battle.subject, party.key] = players
    return kept


def _given_players(plans: Sequence[BattlePlan]) -> dict[tuple[str, str], list[Membership]]:
    """Where all of them are benched, the party is drawn for."""
    given = {}
    for plan in plans:
        for party in plan.parties:
            present = [seat for seat in party.players or () if not seat.is_benched]
            if party.players is not None and (present or not party.players):
                given[plan.subject, party.key] = present
    return given


def _seat_players(
    draw: Draw,
    plans: Sequence[BattlePlan],
    line_ups: Sequence[Sequence[Party]],
    carried: dict[tuple[str, str], list[Membership]],
    team_size: int,
) -> None:
    kept = carried | _given_players(plans)
    for team in kept.values():
        draw.keep(team)
    teams = [
        {p.key: kept[plan.subject, p.key] for p in parties if (plan.subject, p.key) in kept}
        for plan, parties in zip(plans, line_ups, strict=True)
    ]
    for stage in range(3):
        for index, (plan, parties) in enumerate(zip(plans, line_ups, strict=True)):
            later = [party.key for party in parties if _stage_of(party) > stage]
            teams[index] = draw.players(plan.subject, parties, teams[index], team_size, later)
    seated: list[tuple[Party, Membership]] = []
    for parties, team_of in zip(line_ups, teams, strict=True):
        for party in parties:
            seated += [(party, seat) for seat in team_of[party.key]]
            if not team_of[party.key] and falls_to_the_site(party):
                party.is_automated |= not kind_of(party.battle).waits_for_players
    Party.objects.bulk_create(party for parties in line_ups for party in parties)
    link = Party.players.through
    link.objects.bulk_create(link(party=party, membership=seat) for party, seat in seated)
    summon(draw.campaign, [(party, seat) for party, seat in seated if party.draw])


def _stage_of(party: Party) -> int:
    """The neutrals go to those whom the sides' draws have left free. The unaware come last: their
    battles count in no other draw, yet all others count in theirs."""
    return 2 if party.is_unaware else int(party.is_veiled)
