from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("orders", "0002_sheet_revision")]

    operations = [migrations.AlterField("entry", "kind", models.CharField(max_length=8))]
