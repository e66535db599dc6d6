from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DiplomacyConfig(AppConfig):
    name = "campaign.diplomacy"
    verbose_name = _("Diplomacy")

    def ready(self) -> None:
        from campaign.core import registry
        from campaign.diplomacy import hooks
        from campaign.diplomacy.actions import erasing

        registry.links.append(hooks.links)
        registry.desk_items.append(hooks.desk_items)
        registry.desk_tools.append(hooks.desk_tools)
        registry.home_panels.append(hooks.home_panels)
        registry.home_panels.append(hooks.offer_panels)
        registry.personal_data.append(hooks.personal_data)
        registry.erasers.append(erasing.erase)
