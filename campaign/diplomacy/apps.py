from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DiplomacyConfig(AppConfig):
    name = "campaign.diplomacy"
    verbose_name = _("Diplomacy")

    def ready(self) -> None:
        from campaign.core import registry
        from campaign.diplomacy import agenda
        from campaign.diplomacy.actions import erasing

        registry.links.append(agenda.links)
        registry.desk_items.append(agenda.desk_items)
        registry.desk_tools.append(agenda.desk_tools)
        registry.home_panels.append(agenda.home_panels)
        registry.personal_data.append(agenda.personal_data)
        registry.erasers.append(erasing.erase)
