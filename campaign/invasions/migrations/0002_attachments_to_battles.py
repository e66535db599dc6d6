from django.db import migrations


def hand_over(apps, schema_editor):
    """The files stay where they are on the disk."""
    old, new = (apps.get_model(app, "Attachment") for app in ("invasions", "battles"))
    kept = ("key", "party_id", "sender_id", "name", "is_picture", "file", "size")
    rows = old.objects.order_by("pk").values(*kept, "sender__user")
    new.objects.bulk_create(new(user_id=row.pop("sender__user"), **row) for row in rows)
    # PostgreSQL alters no table while checks of foreign keys are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("invasions", "0001_initial"), ("battles", "0007_attachments")]

    operations = [migrations.RunPython(hand_over), migrations.DeleteModel("Attachment")]
