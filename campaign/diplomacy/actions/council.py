from django.utils.translation import gettext as _

from campaign.core.locking import acting
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.diplomacy import limits
from campaign.diplomacy.models import Remark


def speak(seat: Membership, body: str) -> Remark:
    with acting(seat) as campaign:
        if seat.side is None:
            raise Refusal(_("Only a side's players can do this."))
        limits.require_room(seat.side.remarks.filter(author=seat.user), limits.REMARKS_AN_HOUR)
        number = campaign.turn.number if campaign.turn else None
        return seat.side.remarks.create(author=seat.user, body=body, turn_number=number)
