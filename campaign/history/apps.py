from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class HistoryConfig(AppConfig):
    name = "campaign.history"
    verbose_name = _("History")

    def ready(self) -> None:
        from campaign.core import registry
        from campaign.history import hooks

        registry.links.append(hooks.links)
        registry.desk_tools.append(hooks.desk_tools)
        registry.home_panels.append(hooks.home_panels)
