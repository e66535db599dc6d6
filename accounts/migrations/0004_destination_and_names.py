from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0003_user_seen_at'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='destination',
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name='user',
            name='known_as',
            field=models.JSONField(default=list, editable=False),
        ),
    ]
