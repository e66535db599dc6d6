"""What the tracker's page shows. `for_anyone` holds nothing that the public may not see."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db.models import Prefetch
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from accounts.links import absolute
from campaign.battles.models import Battle, Party
from campaign.battles.news import players_text
from campaign.core.automation import automated_sides
from campaign.core.forms import fingerprint
from campaign.core.models import MASTERS, Campaign, Membership, Side
from campaign.gazette.people import Person
from campaign.gazette.readers import Reader
from campaign.invasions import judging, league, news, road, wording
from campaign.invasions.actions.ruling import may_rule
from campaign.invasions.models import Invasion, Result
from campaign.invasions.position import CHOICES, Ground, InvasionStep, victor
from campaign.invasions.road.scenery import vignette
from campaign.map.models.land import TERRAINS
from campaign.people.models import Invitation
from campaign.rules.invasion import Ladder, Mode, Outcome, Role, declare_counterattack, prospects

# Addresses of the battlefields' pictures, by key.
Pictures = Mapping[str, str]


def pictures_of(campaign: Campaign) -> Pictures:
    keys = campaign.battlefields.exclude(picture="").values_list("key", flat=True)
    return {key: campaign.url("invasions:picture", key) for key in keys}


def public_pictures(invasion: Invasion) -> Pictures:
    used = [ground.key for ground in invasion.position.maps.values()]
    return {
        key: reverse("invasions:public_picture", args=[invasion.key, key])
        for key in pictures_of(invasion.campaign).keys() & used
    }


def ground_card(ground: Ground, pictures: Pictures) -> dict[str, Any]:
    drawn: SafeString = mark_safe(vignette(ground))
    terrain = dict(TERRAINS)[ground.terrain]
    return {"ground": ground, "terrain": terrain, "picture": pictures.get(ground.key), "art": drawn}


def prospects_of(
    ladder: Ladder, names: wording.Names, sides: Mapping[Role, Side | None]
) -> list[dict[str, Any]]:
    return [
        {
            "side": None if outcome == Outcome.TIME else sides[Role(outcome)],
            "outcome": wording.outcome_text(ladder, outcome, names),
            "leads_to": wording.destination_text(ladder, after),
        }
        for outcome, after in prospects(ladder).items()
    ]


def for_anyone(invasion: Invasion, pictures: Pictures, reader: Reader) -> dict[str, Any]:
    position = invasion.position
    names, sides = news.names_of(invasion), {role: invasion.side(role) for role in Role}
    battles = Battle.objects.with_parties()
    their_battles: Any = Prefetch("battle", battles)
    results = list(invasion.results.prefetch_related(their_battles))
    standing = [result for result in results if result.undone_at is None]
    battle = battles.filter(pk=invasion.battle_id).first() if invasion.battle_id else None
    ladder = judging.as_briefed(position.ladder, battle) if battle else position.ladder
    garrisons = position.proposal.garrisons if position.proposal else ladder.rules.garrisons
    won = [sum(result.winner_id == side.pk for result in standing) for side in sides.values()]
    return {
        "campaign": invasion.campaign,
        "invasion": invasion,
        "position": position,
        "ladder": ladder,
        "status": wording.STATUSES[ladder.status],
        "winner": sides[ladder.winner] if ladder.winner else None,
        "road": "" if ladder.is_series else road.draw(road.scene_of(invasion, standing)),
        "next_battle": wording.battle_text(ladder),
        "siege": wording.siege_text(ladder.siege_days) if ladder.siege_days else "",
        "holds": wording.holds_text(ladder) if ladder.holds else "",
        "card": ground_card(position.ground, pictures) if position.ground else None,
        "task": news.task_text(invasion) if invasion.step in CHOICES else "",
        "movers": [sides[role] for role in position.movers],
        "battle": battle,
        "line_up": _line_up(battle, reader),
        "prospects": prospects_of(ladder, names, sides),
        "counterattack_prospects": (
            prospects_of(declare_counterattack(ladder)[0], names, sides)
            if invasion.step == InvasionStep.COUNTERATTACK
            else []
        ),
        "garrisons": wording.stages_text(garrisons),
        "proposer": sides[position.proposal.by] if position.proposal else None,
        "score": list(ladder.wins.values()) if ladder.is_series else won,
        "chronicle": [_entry(invasion, result, standing, reader) for result in reversed(results)],
    }


def for_member(invasion: Invasion, seat: Membership) -> dict[str, Any]:
    campaign, position = seat.campaign, invasion.position
    context = for_anyone(invasion, pictures_of(campaign), Reader(campaign, seat))
    role = invasion.role_of(seat) if campaign.is_under_way else None
    battle, rules = context["battle"], campaign.is_under_way and may_rule(seat, invasion)
    has_garrisons = position.ladder.running and not position.ladder.is_series
    for entry in context["chronicle"]:
        entry["is_linked"] = _may_open(seat, entry["result"].battle)
    return context | {
        "seat": seat,
        "role": role,
        "is_my_move": role in position.movers,
        "may_open_battle": _may_open(seat, battle),
        "plays": battle is not None and battle.party_played_by(seat) is not None,
        "may_propose": role and has_garrisons and not position.garrisons_agreed,
        "may_accept": role and position.proposal and position.proposal.by != role,
        "proposal_seen": fingerprint(position.proposal),
        "may_rule": rules,
        "may_settle": rules and has_garrisons and position.ladder.mode != Mode.GARRISON,
        "may_undo": rules and not invasion.is_applied and bool(invasion.last_result_key()),
        "public_link": absolute(invasion.public_url),
        "unmanned": _unmanned(invasion) if seat.is_master and position.ladder.running else [],
        **(_refuges(invasion, seat.side) if role and seat.side else {}),
    }


def _refuges(invasion: Invasion, side: Side) -> dict[str, Any]:
    if not invasion.is_in_a_war or invasion.is_applied:
        return {}
    refuges, named = league.refuges(invasion, side), invasion.refuges.get(side.key, "")
    is_lost = named and named not in {province.key for province in refuges}
    return {
        "refuges": refuges,
        "refuge": named,
        "refuge_seen": fingerprint(named),
        "lost_refuge": invasion.campaign.provinces.filter(key=named).first() if is_lost else None,
    }


def _may_open(seat: Membership, battle: Battle | None) -> bool:
    return battle is not None and (seat.audience == MASTERS or battle.party_of(seat) is not None)


def _unmanned(invasion: Invasion) -> list[tuple[Side, Invitation | None]]:
    """The sides that nobody plays, each with the link that would bring it a player."""
    campaign = invasion.campaign
    played = {*campaign.seats.active().values_list("side__key", flat=True)}
    played |= automated_sides(campaign)
    links = campaign.invitations.open().filter(role=Membership.Role.PLAYER, address="", seat=None)
    sides = (invasion.invader, invasion.defender)
    return [(side, links.filter(side=side).first()) for side in sides if side.key not in played]


def _line_up(battle: Battle | None, reader: Reader) -> list[tuple[Side | None, str]]:
    parties = battle.parties.all() if battle else ()
    return [(party.side, _players(party, reader)) for party in parties]


def _players(party: Party, reader: Reader) -> str:
    """Outsiders are not told a guest's name either: he has no profile in which to refuse."""
    rows = party.active_players if party.battle.is_open else party.appearances.all()
    if not reader.is_outside or party.is_automated or not rows:
        return players_text(party)
    return ", ".join(reader.name(Person.of(row)) for row in rows)


def _entry(
    invasion: Invasion, result: Result, standing: list[Result], reader: Reader
) -> dict[str, Any]:
    before, battle = result.before, result.battle
    entry = {
        "result": result,
        "reason": reader.quote(result.reason),
        "undo_reason": reader.quote(result.undo_reason),
        "text": news.result_text(invasion, result),
        "leads_to": wording.destination_text(before.ladder, result.after),
        "rule_text": (wording.RULES | wording.SERIES_RULES).get(result.rule, ""),
        "at": battle.settled_at if battle and battle.settled_at else result.at,
    }
    if result.kind != Result.Kind.BATTLE:
        return entry
    winner = victor(before.ladder, Outcome(result.outcome))
    verdict = judging.verdict_of(battle) if battle else None
    report = judging.report_of(battle) if battle and not verdict else None
    return entry | {
        "number": standing.index(result) + 1 if result in standing else None,
        "stage": wording.battle_text(before.ladder),
        "ground": before.ground,
        "winner": invasion.side(winner) if winner else None,
        "line_up": _line_up(battle, reader),
        "report": report,
        "verdict": verdict,
        "crossings_rule": wording.RULES["I2"] if report and not report.crossings_taken else "",
    }


def deadline(context: dict[str, Any]) -> datetime | None:
    """The time that the tracker prints on the card of the next move."""
    battle = context.get("battle")
    if context.get("task"):
        awaited = context["invasion"]
    else:
        awaited = battle if battle and battle.status == Battle.Status.FIGHTING else None
    return awaited.due_at if awaited else None
