"""What the council's panel is drawn from."""

from typing import Any

from django.db.models import QuerySet

from campaign.core.models import Membership
from campaign.diplomacy.forms import RemarkForm
from campaign.diplomacy.models import Remark

IN_THE_PANEL = 30


def remarks_for(seat: Membership) -> QuerySet[Remark]:
    """The remarks of the seat's council, the newest first."""
    return Remark.objects.filter(side=seat.side_id or 0).prefetch_related("author")


def panel_context(seat: Membership, form: RemarkForm | None = None) -> dict[str, Any]:
    remarks = list(remarks_for(seat)[: IN_THE_PANEL + 1])
    return {
        "seat": seat,
        "remarks": remarks[:IN_THE_PANEL],
        "has_older": len(remarks) > IN_THE_PANEL,
        "form": form,
    }
