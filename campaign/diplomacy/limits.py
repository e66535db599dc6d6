"""How much one person may write. Only his own words count, so a refusal tells of nobody else's."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.core import rates
from campaign.core.refusals import Refusal
from campaign.ui.times import when_text

LETTER_LENGTH = 5000
REMARK_LENGTH = 1000
LETTERS_AN_HOUR = 20
REMARKS_AN_HOUR = 120


def require_room(written: QuerySet[Any], most: int) -> None:
    room = rates.room(written, "written_at", most, rates.HOUR)
    if not room.left:
        raise Refusal(
            _("You have reached the limit of %(most)s an hour. You can write again after %(time)s.")
            % {"most": most, "time": when_text(room.grows_at)}
        )
