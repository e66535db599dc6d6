"""What was added to a battle follows it when it is carried over, or reopened by a roll-back."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from campaign.battles.models import ArmyList, Attachment, Battle, Note
from campaign.core.models import Turn

BELONGINGS: tuple[Any, ...] = (Note, Attachment, ArmyList)


def inherit(turn: Turn, opened: Sequence[Battle]) -> None:
    """Only between the same parties, so that nobody new learns anything. Runs under the lock."""
    undone = Q(turn__number=turn.number, turn__superseded_at__isnull=False)
    carried = Q(
        turn__number=turn.number - 1, turn__superseded_at=None, status=Battle.Status.CARRIED
    )
    earlier = Battle.objects.filter(undone | carried, campaign=turn.campaign_id)
    if not earlier.exists():
        return
    heirs = {_likeness(battle): battle for battle in opened}
    for model in BELONGINGS:
        rows = model.objects.filter(party__battle__in=earlier).select_related("party__battle")
        moved: list[Any] = []
        for row in rows.prefetch_related("party__battle__parties"):
            if heir := heirs.get(_likeness(row.party.battle)):
                row.party = heir.party(row.party.key)
                moved.append(row)
        model.objects.bulk_update(moved, ["party"])


def _likeness(battle: Battle) -> tuple[str, frozenset[str]]:
    return battle.subject, frozenset(party.key for party in battle.parties.all())
