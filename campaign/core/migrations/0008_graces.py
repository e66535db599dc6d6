import django.db.models.deletion
from django.db import migrations, models

import campaign.core.fields


class Migration(migrations.Migration):
    dependencies = [("core", "0007_archived_at")]

    operations = [
        migrations.AddField(
            model_name="heartbeat", name="resumed_at", field=models.DateTimeField(null=True)
        ),
        migrations.CreateModel(
            name="Grace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("granted_at", models.DateTimeField()),
                ("moves", campaign.core.fields.VersionedJSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.campaign",
                    ),
                ),
            ],
            options={"abstract": False},
        ),
    ]
