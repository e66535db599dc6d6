from django.db import migrations, models

import campaign.core.fields


class Migration(migrations.Migration):
    dependencies = [("notifications", "0005_fewer_indexes")]

    operations = [
        migrations.AddField(
            model_name="calendarfeed",
            name="sequence",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="calendarfeed",
            name="events",
            field=campaign.core.fields.VersionedJSONField(default=dict),
        ),
    ]
