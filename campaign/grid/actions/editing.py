"""How a master's change to the position is made: under the lock, logged, and shown at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaign.core import audit
from campaign.core.editing import edited
from campaign.core.locking import acting, require_not_ended
from campaign.core.models import Campaign, Membership, Turn
from campaign.grid import storage
from campaign.grid.models import Grant
from campaign.orders.actions import unready
from campaign.rules.events import dump_events
from campaign.rules.grid import GridEvent, State, flaw_in, within_hits


@contextmanager
def editing(
    master: Membership, template: str, reason: str = "", **params: object
) -> Iterator[Campaign]:
    """Make a master's edit under the lock. It is logged as `template` once play has begun."""
    with acting(master, as_master=True) as campaign:
        require_not_ended(campaign)
        yield campaign
        if campaign.is_under_way:
            audit.log(master, template, reason or live_reason(), **params)
        edited(campaign)


def live_reason() -> str:
    return _("Decided at the live event")


def keep(
    campaign: Campaign, state: State, events: Sequence[GridEvent] = (), before: State | None = None
) -> None:
    """Store an edited position. Give `before` if the rows have been changed already."""
    if campaign.turn and campaign.turn.phase == Turn.Phase.ORDERS:
        _withdraw_ready(campaign.turn, before or storage.read_state(campaign), state)
    storage.write_state(campaign, state)
    campaign.sides.filter(key__in={s.side for s in state.squads.values()}).update(is_out=False)
    if events:
        Grant.objects.create(campaign=campaign, turn=campaign.turn, events=dump_events(events))


def _withdraw_ready(turn: Turn, before: State, after: State) -> None:
    """A side whose order the edit has spoilt is ready no longer, so the turn waits for it."""
    spoilt = {
        after.squads[unit].side
        for unit, order in storage.orders_of(turn).items()
        if unit in after.squads and flaw_in(after, unit, order) and not flaw_in(before, unit, order)
    }
    unready(turn, spoilt)


def trim_hits(campaign: Campaign) -> None:
    """Bring the soldiers within the house rules, which may just have been changed."""
    state = storage.read_state(campaign)
    if (trimmed := within_hits(state)) != state:
        storage.write_state(campaign, trimmed)
