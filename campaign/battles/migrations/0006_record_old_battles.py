from django.db import migrations

from campaign.battles.format1 import record_battles


def record(apps, schema_editor):
    for campaign in apps.get_model("core.Campaign").objects.all():
        record_battles(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0005_records"),
        ("history", "0001_initial"),
        ("people", "0001_initial"),
    ]

    operations = [migrations.RunPython(record, migrations.RunPython.noop)]
