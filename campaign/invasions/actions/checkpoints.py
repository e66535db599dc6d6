"""A roll-back returns invasions to how they stood when its turn opened. Runs under the lock."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import models
from django.utils import timezone

from campaign.battles.actions.progress import UNANSWERED_REPORT_STANDS
from campaign.battles.models import Battle
from campaign.core.fields import new_key
from campaign.core.models import Turn
from campaign.invasions.actions import progress
from campaign.invasions.models import Checkpoint, Invasion
from campaign.invasions.position import Step

_INVASION = ("stored_position", "step", "battle_id", "is_applied", "refuges")
_BATTLE = ("status", "verdict", "verdict_reason", "settled_by")
_PARTY = ("is_automated", "report", "story", "reported_by_id", "has_confirmed", "dispute", "guest")


def keep(turn: Turn) -> None:
    invasions = Invasion.objects.filter(campaign=turn.campaign_id, is_applied=False)
    # The aftermath that led to this turn has applied every invasion that was over.
    invasions.filter(step=Step.OVER).update(is_applied=True)
    Checkpoint.objects.bulk_create(
        Checkpoint(invasion=invasion, turn=turn, data=_snapshot(invasion)) for invasion in invasions
    )


def _snapshot(invasion: Invasion) -> dict[str, Any]:
    battle = Battle.objects.with_parties().filter(pk=invasion.battle_id or 0).first()
    return {
        "invasion": _values(invasion, _INVASION),
        "standing": list(invasion.results.standing().values_list("key", flat=True)),
        "results": list(invasion.results.values_list("key", flat=True)),
        "battle": battle and _values(battle, _BATTLE),
        "parties": {
            party.key: _values(party, _PARTY) | {"players": [s.pk for s in party.players.all()]}
            for party in (battle.parties.all() if battle else ())
        },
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
            _restore(invasion, kept[invasion.pk], timezone.now())
        elif invasion.opened_turn is not None and invasion.opened_turn >= turn.number:
            _forget(invasion)


def _forget(invasion: Invasion) -> None:
    invasion.battles.update(status=Battle.Status.CANCELLED, is_overdue=False)
    invasion.delete()


def _restore(invasion: Invasion, data: dict[str, Any], now: datetime) -> None:
    """Everything is as it was but the deadlines, which start again."""
    invasion.results.exclude(key__in=data["results"]).delete()
    standing = invasion.results.filter(key__in=data["standing"])
    standing.update(undone_at=None, undo_reason="")
    invasion.battles.update(status=Battle.Status.CANCELLED, is_overdue=False)
    invasion.battles.filter(pk__in=standing.values("battle")).update(status=Battle.Status.SETTLED)
    _assign(invasion, data["invasion"], _INVASION)
    invasion.step_key, invasion.step_since = new_key(), now
    invasion.due_at = progress.choice_deadline(invasion, now)
    invasion.save()
    if invasion.battle_id is not None:
        battle = Battle.objects.with_parties().get(pk=invasion.battle_id)
        battle.due_at = progress.battle_deadline(invasion, now)
        _restore_battle(battle, data, now)


def _restore_battle(battle: Battle, data: dict[str, Any], now: datetime) -> None:
    for party in battle.parties.all():
        _assign(party, data["parties"][party.key], _PARTY)
        party.save()
        party.players.set(data["parties"][party.key]["players"])
    _assign(battle, data["battle"], _BATTLE)
    battle.revision = new_key()
    battle.whole_at = now if battle.has_reports else None
    battle.stands_at = now + UNANSWERED_REPORT_STANDS if battle.has_reports else None
    battle.settled_at = None if battle.is_open else now
    battle.save()
