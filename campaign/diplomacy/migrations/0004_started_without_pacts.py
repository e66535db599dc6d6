from typing import Any

from django.db import migrations


def keep_rules(apps: Any, schema_editor: Any) -> None:
    """A campaign that began before there were pacts has none until a master allows them."""
    campaigns = apps.get_model("core", "Campaign").objects
    for campaign in campaigns.exclude(status="setup").exclude(ruleset="grid"):
        campaign.rules = {"pacts": False} | campaign.rules
        campaign.save(update_fields=["rules"])


class Migration(migrations.Migration):
    dependencies = [("diplomacy", "0003_pacts")]

    operations = [migrations.RunPython(keep_rules, migrations.RunPython.noop)]
