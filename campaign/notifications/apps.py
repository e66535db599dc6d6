from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "campaign.notifications"
    verbose_name = _("Notifications")

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_out

        from accounts.profile import register_link
        from campaign.core import registry
        from campaign.notifications import hooks, personal, trouble
        from campaign.notifications.actions import choosing, linking, posting, sending
        from campaign.notifications.views.push import forget_device

        registry.sweeps.append(sending.queue_due_mail)
        registry.sweeps.append(posting.queue_due_posts)
        registry.sweeps.append(linking.queue_listening)
        registry.lobby_panels.append(trouble.lobby_panels)
        registry.lobby_panels.append(hooks.lobby_panels)
        registry.desk_tools.append(hooks.desk_tools)
        registry.desk_items.append(hooks.desk_items)
        registry.personal_data.append(personal.personal_data)
        registry.erasers.append(choosing.erase)
        register_link("notifications:choices", _("Which mail I get"), "bell", 30)
        register_link("notifications:channels", _("Chat and push"), "send", 32)
        register_link("notifications:calendar", _("Calendar"), "calendar", 35)
        user_logged_out.connect(forget_device)
