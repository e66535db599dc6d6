from django.apps import AppConfig
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _


class BattlesConfig(AppConfig):
    name = "campaign.battles"
    verbose_name = _("Battles")

    def ready(self) -> None:
        from accounts import profile
        from campaign.battles import hooks, meetings
        from campaign.battles.actions import (
            attaching,
            handing,
            mustering,
            recording,
            talking,
            upkeep,
        )
        from campaign.battles.models import Attachment
        from campaign.core import files, registry

        registry.postponers.append(upkeep.postpone_battles)
        registry.seat_followers.append(handing.follow_seat)
        registry.calendar_entries.append(meetings.calendar_entries)
        registry.duties.append(hooks.duties)
        registry.desk_items.append(hooks.desk_items)
        registry.desk_tools.append(hooks.desk_tools)
        registry.personal_data.append(talking.personal_data)
        registry.links.append(hooks.links)
        registry.personal_data.append(hooks.personal_data)
        registry.erasers.append(recording.erase_name)
        registry.erasers.append(attaching.erase_attachments)
        post_delete.connect(files.discard_files, sender=Attachment)
        registry.personal_data.append(mustering.personal_data)
        registry.erasers.append(mustering.erase_lists)
        profile.register_link("battles:kept_lists", _("My army lists"), "clipboard-list", 20)
