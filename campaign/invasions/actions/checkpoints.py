"""A roll-back returns invasions to how they stood when its turn opened. Runs under the lock."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from django.db import models
from django.utils import timezone

from campaign.battles.actions.progress import UNANSWERED_REPORT_STANDS
from campaign.battles.models import Battle, Party
from campaign.core.fields import new_key, new_secret
from campaign.core.models import Turn
from campaign.invasions.actions import progress
from campaign.invasions.models import Checkpoint, Invasion
from campaign.invasions.position import InvasionStep, Position
from campaign.rules import codec

_BATTLE = ("status", "verdict", "verdict_reason", "settled_by")
_PARTY = ("is_automated", "report", "story", "has_confirmed", "dispute", "guest")
_PARTYS_SEATS = ("reported_by", "corrected_by", "disputed_by")


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """An invasion at a turn's opening. It names rows by key, so it holds in an export."""

    position: Position
    step: InvasionStep | Literal[""]
    is_applied: bool
    refuges: dict[str, str]
    results: list[str]
    standing: list[str]
    battle: dict[str, Any] | None
    parties: dict[str, dict[str, Any]]


def keep(turn: Turn) -> None:
    invasions = Invasion.objects.filter(campaign=turn.campaign_id, is_applied=False)
    # The aftermath that led to this turn has applied every invasion that was over.
    invasions.filter(step=InvasionStep.OVER).update(is_applied=True)
    Checkpoint.objects.bulk_create(
        Checkpoint(invasion=invasion, turn=turn, data=_snapshot(invasion)) for invasion in invasions
    )


def _snapshot(invasion: Invasion) -> Any:
    battle = Battle.objects.with_parties().filter(pk=invasion.battle_id or 0).first()
    snapshot = Snapshot(
        position=invasion.position,
        step=InvasionStep(invasion.step) if invasion.step else "",
        is_applied=invasion.is_applied,
        refuges=invasion.refuges,
        results=list(invasion.results.values_list("key", flat=True)),
        standing=list(invasion.results.standing().values_list("key", flat=True)),
        battle=_values(battle, ("key", *_BATTLE)) if battle else None,
        parties={party.key: _party(party) for party in (battle.parties.all() if battle else ())},
    )
    return codec.dump(snapshot)


def _party(party: Party) -> dict[str, Any]:
    seats = _values(party, _PARTYS_SEATS)
    return _values(party, (*_PARTY, "correction_reason")) | {
        "players": [seat.key for seat in party.players.all()],
        **{name: seat and seat.key for name, seat in seats.items()},
    }


def _values(row: models.Model, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _assign(row: models.Model, values: dict[str, Any], names: Iterable[str]) -> None:
    for name in names:
        setattr(row, name, values[name])


def roll_back(turn: Turn) -> None:
    kept = dict(Checkpoint.objects.filter(turn=turn).values_list("invasion", "data"))
    # The newest first: it may stand in a province that an older one is about to return to.
    for invasion in turn.campaign.invasions.order_by("-pk"):
        if invasion.pk in kept:
            _restore(invasion, codec.load(Snapshot, kept[invasion.pk]), timezone.now())
        elif invasion.opened_turn is not None and invasion.opened_turn >= turn.number:
            _forget(invasion)
    for invasion in turn.campaign.invasions.running():
        invasion.retired_seeds.create(seed=invasion.seed)
        invasion.seed = new_secret()
        invasion.save(update_fields=["seed"])


def _forget(invasion: Invasion) -> None:
    invasion.battles.cancel()
    invasion.delete()


def _restore(invasion: Invasion, kept: Snapshot, now: datetime) -> None:
    """Put the invasion back as it was kept, with deadlines that start again."""
    invasion.results.exclude(key__in=kept.results).delete()
    standing = invasion.results.filter(key__in=kept.standing)
    standing.update(undone_at=None, undo_reason="")
    invasion.battles.cancel()
    invasion.battles.filter(pk__in=standing.values("battle")).update(status=Battle.Status.SETTLED)
    battles = invasion.campaign.battles.with_parties()
    battle = battles.get(key=kept.battle["key"]) if kept.battle else None
    invasion.position, invasion.step, invasion.battle = kept.position, kept.step, battle
    invasion.is_applied, invasion.refuges = kept.is_applied, kept.refuges
    invasion.step_key, invasion.step_since = new_key(), now
    invasion.due_at = progress.choice_deadline(invasion, now)
    if battle and _is_reported_since(battle, kept.parties):
        # It stays called off, and its report is the draft for the one that takes its place.
        anew = progress.open_battle(invasion, now, progress.teams_of(battle))
        battle = invasion.battle = battles.get(pk=anew.pk)
    invasion.save()
    if battle and kept.battle:
        _assign(battle, kept.battle, _BATTLE)
        battle.due_at = progress.battle_deadline(invasion, now)
        _restore_battle(battle, kept.parties, now)


def _is_reported_since(battle: Battle, parties: dict[str, dict[str, Any]]) -> bool:
    return any(
        party.report not in (None, parties[party.key]["report"]) for party in battle.parties.all()
    )


def _restore_battle(battle: Battle, parties: dict[str, dict[str, Any]], now: datetime) -> None:
    seats = battle.campaign.seats
    for party in battle.parties.all():
        kept = parties[party.key]
        _assign(party, kept, _PARTY)
        # A checkpoint of format 1 names no corrector and no objector.
        party.correction_reason = kept.get("correction_reason", "")
        for name in _PARTYS_SEATS:
            setattr(party, name, seats.filter(key=kept.get(name) or "").first())
        party.save()
        party.players.set(seats.filter(key__in=kept["players"]))
    battle.revision, battle.ruling_due = new_key(), None
    battle.whole_at = now if battle.has_reports else None
    battle.stands_at = now + UNANSWERED_REPORT_STANDS if battle.has_reports else None
    battle.settled_at = None if battle.is_open else now
    battle.save()
