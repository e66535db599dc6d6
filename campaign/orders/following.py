"""What becomes of a player's orders and Ready when his seat changes. Runs under the lock."""

from django.db.models import Q

from campaign.core.fields import new_key
from campaign.core.models import Membership, Turn
from campaign.core.registry import SeatChange
from campaign.orders import news
from campaign.orders.models import Sheet


def follow_seat(seat: Membership, change: SeatChange) -> None:
    open_sheets = Sheet.objects.filter(
        turn__campaign=seat.campaign_id,
        turn__phase=Turn.Phase.ORDERS,
        turn__superseded_at=None,
        turn__campaign__ended_at=None,
    )
    pressed = Q(ready_by=seat) | Q(ready_seats=seat)
    if change is SeatChange.TAKEN_OVER:
        for sheet in open_sheets.filter(pressed).distinct():
            _take_back_ready(sheet, seat)
    elif not seat.is_master:  # A master may order any side, so his lines stand wherever he goes.
        his = open_sheets.filter(Q(entries__author=seat) | pressed).distinct()
        for sheet in his:
            if seat.left_at is not None or sheet.side_id != seat.side_id:
                _leave(sheet, seat)


def _leave(sheet: Sheet, seat: Membership) -> None:
    teammates = list(seat.campaign.seats.active().filter(side=sheet.side_id))
    if teammates:
        news.ask_to_look_over(seat.campaign, teammates)
        sheet.ready_seats.clear()  # or the turn might move before they have looked
    else:
        sheet.entries.filter(author=seat).delete()
    _take_back_ready(sheet, seat)


def _take_back_ready(sheet: Sheet, seat: Membership) -> None:
    if sheet.ready_by_id == seat.pk:
        sheet.is_ready, sheet.ready_by = False, None
    sheet.ready_seats.remove(seat)
    sheet.revision = new_key()
    sheet.save()
