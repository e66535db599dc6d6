from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FriendliesConfig(AppConfig):
    name = "campaign.friendlies"
    verbose_name = _("Friendlies")
