from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MapConfig(AppConfig):
    name = "campaign.map"
    verbose_name = _("Map and armies")

    def ready(self) -> None:
        from campaign.core import registry
        from campaign.map import actions

        # First, since the views are rebuilt from what this drops.
        registry.after_edit.insert(0, actions.revise)
