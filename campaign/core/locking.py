"""One lock, one transaction: whatever changes a campaign does it inside one of these."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.core import outages
from campaign.core.fields import new_key
from campaign.core.models import Campaign, Membership, Turn
from campaign.core.queue import enqueue
from campaign.core.refusals import Refusal


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """The campaign as it is now. Rows read before the lock was taken must be read again."""
    with transaction.atomic():
        # No join here: after waiting for the lock, PostgreSQL rereads only the locked row.
        campaign = Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)
        if outages.grant_grace(campaign, timezone.now()):
            touch(campaign)
        yield campaign


@contextmanager
def acting(
    seat: Membership, *, as_master: bool = False, even_archived: bool = False
) -> Iterator[Campaign]:
    """Lock the seat's campaign, and check that its holder has not lost his rights meanwhile."""
    with locked(seat.campaign_id) as campaign:
        unchanged = Membership.objects.filter(
            pk=seat.pk, user=seat.user_id, role=seat.role, side=seat.side_id, left_at=None
        )
        if not unchanged.update(acted_at=timezone.now()):
            raise Refusal(_("Your place in the campaign has changed. Reload the page."))
        if as_master and not seat.is_master:
            raise Refusal(_("Only a master can do this."))
        if not even_archived:
            require_not_archived(campaign)
        yield campaign


@contextmanager
def snapshot() -> Iterator[None]:
    """For a long read: the database as it was at one moment, while others go on writing."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would take the write lock, of which SQLite has one for the whole site.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def require_not_archived(campaign: Campaign) -> None:
    if campaign.archived_at:
        raise Refusal(_("The campaign is archived, so nothing in it can be changed."))


def require_not_ended(campaign: Campaign) -> None:
    if campaign.has_ended:
        raise Refusal(_("The campaign has ended."))


def require_under_way(campaign: Campaign) -> None:
    require_not_ended(campaign)
    if not campaign.is_under_way:
        raise Refusal(_("The campaign has not started yet."))


def turn_taking_orders(campaign: Campaign, turn_key: str) -> Turn:
    """The turn that an order sheet names, if it still takes orders. Call it under the lock."""
    require_under_way(campaign)
    turn = campaign.turn
    if turn is None or turn.key != turn_key:
        raise Refusal(_("These orders are for a turn that is over. Reload the page."))
    if turn.phase != Turn.Phase.ORDERS:
        raise Refusal(_("Too late: this turn's orders have been played."))
    if campaign.is_running and turn.orders_due and turn.orders_due <= timezone.now():
        raise Refusal(_("Too late: the deadline for orders has passed."))
    return turn


def wake(campaign: Campaign) -> None:
    """Have the campaign looked at as soon as this transaction commits."""
    campaign.due_at = timezone.now()
    campaign.save(update_fields=["due_at"])
    enqueue("turns.advance", campaign.pk)


def touch(campaign: Campaign) -> None:
    """Make the open pages that follow the campaign reload."""
    campaign.revision = new_key()
    campaign.save(update_fields=["revision"])
