"""What turn steps do to sheets."""

from campaign.core.fields import new_key
from campaign.core.models import Side, Turn
from campaign.orders.models import Entry, Sheet
from campaign.orders.sheets import entries_from
from campaign.rules.provinces import Orders


def write_whole_sheet(turn: Turn, side: Side, orders: Orders) -> None:
    """For a side that the site plays. Call it under the lock."""
    written = {"is_ready": True, "revision": new_key()}
    sheet, _ = Sheet.objects.update_or_create(turn=turn, side=side, defaults=written)
    sheet.entries.all().delete()
    Entry.objects.bulk_create(entries_from(sheet, orders))


def copy_as_drafts(superseded: Turn, turn: Turn) -> None:
    """Call it under the lock."""
    for old in superseded.sheets.prefetch_related("entries"):
        sheet = Sheet.objects.create(turn=turn, side_id=old.side_id)
        Entry.objects.bulk_create(
            Entry(sheet=sheet, kind=e.kind, subject=e.subject, data=e.data, author_id=e.author_id)
            for e in old.entries.all()
        )
