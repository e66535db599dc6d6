"""How a master's change to the position is made: under the lock, logged, and shown at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaign.core import audit
from campaign.core.editing import edited
from campaign.core.locking import acting, require_not_ended
from campaign.core.models import Campaign, Membership
from campaign.grid import storage
from campaign.grid.models import Grant
from campaign.rules.events import dump_events
from campaign.rules.grid import GridEvent, State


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


def keep(campaign: Campaign, state: State, events: Sequence[GridEvent] = ()) -> None:
    storage.write_state(campaign, state)
    campaign.sides.filter(key__in={s.side for s in state.squads.values()}).update(is_out=False)
    if events:
        Grant.objects.create(campaign=campaign, turn=campaign.turn, events=dump_events(events))
