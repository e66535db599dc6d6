from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "campaign.notifications"
    verbose_name = _("Notifications")

    def ready(self) -> None:
        from accounts.profile import register_link
        from campaign.core import registry
        from campaign.notifications import personal, trouble
        from campaign.notifications.actions import choosing, sending

        registry.sweeps.append(sending.queue_due_mail)
        registry.lobby_panels.append(trouble.lobby_panels)
        registry.personal_data.append(personal.personal_data)
        registry.erasers.append(choosing.erase)
        register_link("notifications:choices", _("Which mail I get"), "bell", 30)
        register_link("notifications:calendar", _("Calendar"), "calendar", 35)
