from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PeopleConfig(AppConfig):
    name = "campaign.people"
    verbose_name = _("People")

    def ready(self) -> None:
        from accounts import profile, signup
        from campaign.core import registry
        from campaign.people import export, hooks
        from campaign.people.models import Invitation

        registry.links.append(hooks.links)
        registry.desk_tools.append(hooks.desk_tools)
        registry.desk_items.append(hooks.desk_items)
        registry.home_panels.append(hooks.home_panels)
        registry.lobby_panels.append(hooks.lobby_panels)
        registry.personal_data.append(export.personal_data)
        signup.invitation_checks.append(
            lambda token: Invitation.objects.open().filter(token=token).exists()
        )
        profile.register_link("people:availability", _("When and where I can play"), "calendar", 10)
        profile.register_link("people:export", _("Download my data"), "download", 80)
        profile.register_link("people:delete_account", _("Delete my account"), "trash-2", 90)
