import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaign.battles.models
import campaign.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0006_record_old_battles"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Attachment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaign.core.fields.new_key, editable=False, max_length=16, unique=True)),
                ("name", models.CharField(max_length=255)),
                ("is_picture", models.BooleanField()),
                ("is_shared", models.BooleanField(default=False)),
                ("file", models.FileField(upload_to=campaign.battles.models.upload_name)),
                ("size", models.PositiveIntegerField()),
                ("party", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="attachments", to="battles.party")),
                ("sender", models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="core.membership")),
                ("user", models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
            options={"ordering": ["pk"]},
        ),
    ]
