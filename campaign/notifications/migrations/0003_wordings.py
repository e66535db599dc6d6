from django.db import migrations


def key_by_language(apps, schema_editor):
    # Whatever its language, the only wording is the one that is shown.
    for item in apps.get_model("notifications", "Notification").objects.iterator():
        item.wordings = {"en": item.wordings}
        item.save(update_fields=["wordings"])
    mails = apps.get_model("notifications", "Mail").objects
    for mail in mails.filter(user__isnull=False, message__isnull=False).iterator():
        mail.message = {"en": mail.message}
        mail.save(update_fields=["message"])


class Migration(migrations.Migration):
    dependencies = [("notifications", "0002_outbox")]

    operations = [
        migrations.RenameField("notification", "message", "wordings"),
        migrations.RunPython(key_by_language),
    ]
