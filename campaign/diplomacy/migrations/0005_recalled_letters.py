from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("diplomacy", "0004_started_without_pacts")]

    operations = [
        migrations.AlterField(
            model_name="letter",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "With the masters"),
                    ("delivered", "Delivered"),
                    ("returned", "Returned"),
                    ("recalled", "Never delivered"),
                ],
                default="waiting",
                max_length=10,
                verbose_name="status",
            ),
        ),
    ]
