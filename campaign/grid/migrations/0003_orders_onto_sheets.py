from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_onto_sheets(apps: Any, schema_editor: Any) -> None:
    """Lines keep their revisions, so a form that was open during the upgrade still saves."""
    sheets = apps.get_model("orders", "Sheet").objects
    entries = apps.get_model("orders", "Entry").objects
    for old in apps.get_model("grid", "SquadOrder").objects.select_related("squad").order_by("pk"):
        entries.create(
            sheet=sheets.get_or_create(turn_id=old.turn_id, side_id=old.squad.side_id)[0],
            kind="order",
            subject=old.squad.key,
            data=old.order,
            author_id=old.set_by_id,
            revision=old.revision,
        )
    for old in apps.get_model("grid", "Readiness").objects.order_by("pk"):
        ready = {"is_ready": True, "ready_by_id": old.set_by_id}
        sheets.update_or_create(turn_id=old.turn_id, side_id=old.side_id, defaults=ready)
    # The old rows had no time of their own, so they take that of their turn.
    opened_at = Subquery(sheets.filter(pk=OuterRef("sheet")).values("turn__opened_at"))
    entries.filter(sheet__turn__campaign__ruleset="grid").update(saved_at=opened_at)


class Migration(migrations.Migration):
    dependencies = [("grid", "0002_officers_names"), ("orders", "0003_any_kind_of_line")]

    operations = [migrations.RunPython(copy_onto_sheets)]
