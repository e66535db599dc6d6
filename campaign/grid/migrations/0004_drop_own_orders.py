from django.db import migrations


class Migration(migrations.Migration):
    """Apart from the copying, since PostgreSQL alters no table with checks of new rows pending."""

    dependencies = [("grid", "0003_orders_onto_sheets")]

    operations = [migrations.DeleteModel("SquadOrder"), migrations.DeleteModel("Readiness")]
