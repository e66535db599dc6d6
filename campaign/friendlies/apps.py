from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FriendliesConfig(AppConfig):
    name = "campaign.friendlies"
    verbose_name = _("Friendlies")

    def ready(self) -> None:
        from campaign.battles import kinds
        from campaign.core import registry
        from campaign.friendlies import hooks
        from campaign.friendlies.actions import upkeep
        from campaign.friendlies.battles import FriendlyBattle

        kinds.register(FriendlyBattle())
        registry.postponers.append(upkeep.postpone_proposals)
        registry.seat_followers.append(upkeep.follow_seat)
        registry.duties.append(hooks.duties)
        registry.links.append(hooks.links)
