from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BattlesConfig(AppConfig):
    name = "campaign.battles"
    verbose_name = _("Battles")

    def ready(self) -> None:
        from campaign.battles import hooks, meetings
        from campaign.battles.actions import handing, upkeep
        from campaign.core import registry

        registry.chores.append(upkeep.review_battles)
        registry.postponers.append(upkeep.postpone_battles)
        registry.after_end.append(upkeep.cancel_battles)
        registry.before_roll_back.append(upkeep.cancel_battles_from)
        registry.after_move.append(handing.follow_move)
        registry.after_takeover.append(handing.follow_takeover)
        registry.calendar_entries.append(meetings.calendar_entries)
        registry.duties.append(hooks.duties)
        registry.desk_items.append(hooks.desk_items)
        registry.links.append(hooks.links)
        registry.personal_data.append(hooks.personal_data)
