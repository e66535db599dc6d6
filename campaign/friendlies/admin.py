from django.contrib import admin

from campaign.core.admin import ReadOnlyAdmin
from campaign.friendlies.models import Friendly


@admin.register(Friendly)
class FriendlyAdmin(ReadOnlyAdmin):
    """Only its players arrange a friendly, and a master rules on its battle."""

    list_display = ["__str__", "campaign", "status", "is_offer"]
    list_filter = ["campaign", "status"]
    list_select_related = ["campaign", "host__user", "guest__user"]
    ordering = ["-pk"]
    fields = ("campaign", "host", "guest", "status", "is_offer")
