from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from campaign.core.admin.base import CampaignAdmin, CampaignInline
from campaign.core.models import Campaign, Holiday, Side, Turn
from campaign.core.setting_groups import BATTLE_FIELDS, PEOPLE_FIELDS, SCHEDULE_FIELDS


class HolidayInline(CampaignInline):
    model = Holiday


@admin.register(Campaign)
class CampaignSettingsAdmin(CampaignAdmin):
    list_display = ["name", "status", "current_turn"]
    list_filter = ["status"]
    list_select_related = ["turn"]
    inlines = [HolidayInline]
    view_on_site = True
    fieldsets = [
        (None, {"fields": ["name", "description"]}),
        (_("Schedule"), {"fields": SCHEDULE_FIELDS}),
        (_("Turns and battles"), {"fields": BATTLE_FIELDS}),
        (_("People and letters"), {"fields": PEOPLE_FIELDS}),
    ]
    may_add = may_delete = False

    @admin.display(description=_("turn"))
    def current_turn(self, campaign: Campaign) -> Turn | None:
        return campaign.turn

    def get_view_on_site_url(self, obj: Campaign | None = None) -> str | None:
        return obj.get_absolute_url() if obj else None


@admin.register(Side)
class SideAdmin(CampaignAdmin):
    list_display = ["name", "campaign", "is_automated", "is_out"]
    list_filter = ["campaign"]
    may_add = may_delete = False
