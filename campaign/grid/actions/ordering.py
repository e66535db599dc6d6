"""Squads' orders, and a side's Ready."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.automation import automated_sides
from campaign.core.fields import new_key
from campaign.core.locking import acting, touch, turn_taking_orders, wake
from campaign.core.models import MASTERS, Membership, Turn
from campaign.core.refusals import Refusal
from campaign.grid import storage
from campaign.grid.actions.editing import live_reason
from campaign.grid.models import Readiness, Squad, SquadOrder
from campaign.grid.wording.names import Names, order_text
from campaign.rules import codec, grid


def may_order(seat: Membership, side: str) -> bool:
    """A master who plays keeps to his own side, like any player."""
    return seat.audience in (side, MASTERS)


def give_order(seat: Membership, squad: Squad, order: grid.Order, turn_key: str, seen: str) -> None:
    """`seen` is the revision of the order that the form showed, or empty if it showed none."""
    with acting(seat) as campaign:
        turn = turn_taking_orders(campaign, turn_key)
        if squad.campaign_id != campaign.pk or not may_order(seat, squad.side.key):
            raise Refusal(_("This squad is not yours to order."))
        state = storage.read_state(campaign)
        if refusal := grid.check_order(state, squad.key, order):
            raise refusal.error()
        data, standing = codec.dump(order), turn.squad_orders.filter(squad=squad).first()
        if standing and standing.revision != seen and standing.order != data:
            text = _("%(who)s has just ordered: %(order)s. Save again to replace it with yours.")
            theirs = order_text(codec.load(grid.Order, standing.order), Names.within(state))
            raise Refusal(text % {"who": standing.set_by or "—", "order": theirs})
        turn.squad_orders.update_or_create(
            squad=squad, defaults={"order": data, "set_by": seat, "revision": new_key()}
        )
        if seat.audience == MASTERS:
            audit.log(seat, gettext_noop("Gave an order to %(squad)s"), live_reason(), squad=squad)


def set_ready(seat: Membership, turn_key: str, is_ready: bool) -> None:
    with acting(seat) as campaign:
        turn = turn_taking_orders(campaign, turn_key)
        if seat.side is None:
            raise Refusal(_("This squad is not yours to order."))
        if is_ready:
            turn.grid_readiness.get_or_create(side=seat.side, defaults={"set_by": seat})
        else:
            turn.grid_readiness.filter(side=seat.side).delete()
        touch(campaign)
        wake(campaign)


def give_automated_orders(turn: Turn) -> None:
    """An order that a master has given to such a side's squad stands."""
    campaign = turn.campaign
    sides = list(campaign.sides.filter(key__in=automated_sides(campaign)))
    if not sides:
        return
    state, squads = storage.read_state(campaign), {row.key: row for row in campaign.squads.all()}
    orders = (
        SquadOrder(turn=turn, squad=squads[unit], order=codec.dump(order))
        for side in sides
        for unit, order in grid.bot_orders(state, side.key, turn.dice).items()
    )
    SquadOrder.objects.bulk_create(orders, ignore_conflicts=True)
    ready = (Readiness(turn=turn, side=side) for side in sides)
    Readiness.objects.bulk_create(ready, ignore_conflicts=True)


def redraft(superseded: Turn, turn: Turn) -> None:
    SquadOrder.objects.bulk_create(
        SquadOrder(turn=turn, squad_id=old.squad_id, order=old.order, set_by_id=old.set_by_id)
        for old in superseded.squad_orders.all()
    )
