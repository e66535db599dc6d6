"""What the council's panel is drawn from."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.core.models import Membership
from campaign.diplomacy.forms import RemarkForm
from campaign.diplomacy.models import Remark

IN_THE_PANEL = 30


class Bubble(NamedTuple):
    key: str
    author_name: str
    is_mine: bool
    turn_number: int | None
    written_at: datetime
    body: str


def remarks_for(seat: Membership) -> QuerySet[Remark]:
    """The newest first."""
    return _remarks(seat.side_id or 0)


def _remarks(side_id: int) -> QuerySet[Remark]:
    return Remark.objects.filter(side=side_id).select_related("author")


def bubbles_of(remarks: Iterable[Remark], seat: Membership) -> tuple[Bubble, ...]:
    return tuple(
        Bubble(
            r.key, r.author_name, r.author_id == seat.user_id, r.turn_number, r.written_at, r.body
        )
        for r in remarks
    )


def panel_context(seat: Membership, form: RemarkForm | None = None) -> dict[str, Any]:
    remarks = list(_remarks(seat.side_id or 0)[: IN_THE_PANEL + 1])
    return {
        "seat": seat,
        "remarks": bubbles_of(remarks[:IN_THE_PANEL], seat),
        "has_older": len(remarks) > IN_THE_PANEL,
        "form": form,
    }
