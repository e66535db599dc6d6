from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GazetteConfig(AppConfig):
    name = "campaign.gazette"
    verbose_name = _("Gazette")

    def ready(self) -> None:
        from accounts import profile
        from campaign.core import registry
        from campaign.gazette import hooks, posts
        from campaign.gazette.actions import claiming, publishing
        from campaign.notifications.actions.announcing import PAINTERS

        PAINTERS[posts.PAINTER] = posts.paint
        registry.watchers.append(publishing.bring_out_what_is_due)
        registry.seat_followers.append(claiming.follow_seat)
        registry.erasers.append(claiming.erase_name)
        registry.links.append(hooks.links)
        registry.desk_tools.append(hooks.desk_tools)
        registry.personal_data.append(hooks.personal_data)
        profile.register_link("gazette:my_battles", _("My battles"), "swords", order=5)
