from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class OrdersConfig(AppConfig):
    name = "campaign.orders"
    verbose_name = _("Orders")

    def ready(self) -> None:
        from campaign.core import registry
        from campaign.orders import following

        registry.seat_followers.append(following.follow_seat)
