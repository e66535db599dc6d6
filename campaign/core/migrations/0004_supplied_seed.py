from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0003_former_names")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="supplied_seed",
            field=models.CharField(blank=True, editable=False, max_length=100),
        ),
    ]
