import django.db.models.deletion
from django.db import migrations, models
from django.db.migrations.exceptions import IrreversibleError

import campaign.core.fields


def move_words_to_bulletins(apps, schema_editor):
    bulletins = apps.get_model("notifications", "Bulletin").objects
    notifications = apps.get_model("notifications", "Notification").objects
    mails = apps.get_model("notifications", "Mail").objects
    for pk in list(notifications.values_list("pk", flat=True)):
        row = notifications.filter(pk=pk)
        campaign_id, wordings = row.values_list("seat__campaign", "wordings").get()
        row.update(bulletin=bulletins.create(campaign_id=campaign_id, wordings=wordings))
    unsent = mails.filter(seat__isnull=False, message__isnull=False)
    for pk, campaign_id, wordings in list(unsent.values_list("pk", "campaign", "message")):
        bulletin = bulletins.create(campaign_id=campaign_id, wordings=wordings)
        mails.filter(pk=pk).update(bulletin=bulletin, message=None)
    # PostgreSQL alters no table while checks of its foreign keys are pending.
    schema_editor.connection.check_constraints()


def refuse_to_lose_words(apps, schema_editor):
    if apps.get_model("notifications", "Bulletin").objects.exists():
        raise IrreversibleError("Restore the backup that was made before this migration.")


def link(**options):
    return models.ForeignKey(
        on_delete=django.db.models.deletion.CASCADE, to="notifications.bulletin", **options
    )


class Migration(migrations.Migration):
    dependencies = [("core", "0004_supplied_seed"), ("notifications", "0003_wordings")]

    operations = [
        migrations.CreateModel(
            name="Bulletin",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("wordings", campaign.core.fields.VersionedJSONField()),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.campaign")),
            ],
            options={"abstract": False},
        ),
        migrations.AddField("mail", "bulletin", link(null=True, related_name="mails")),
        migrations.AddField("notification", "bulletin", link(null=True, related_name="notifications")),
        migrations.RunPython(move_words_to_bulletins, migrations.RunPython.noop),
        migrations.AlterField("notification", "bulletin", link(related_name="notifications")),
        migrations.RemoveField("notification", "wordings"),
        migrations.RunPython(migrations.RunPython.noop, refuse_to_lose_words),
    ]
