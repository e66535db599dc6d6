from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from campaign.core.admin import ReadOnlyAdmin
from campaign.turns.models import Arrival


@admin.register(Arrival)
class ArrivalAdmin(ReadOnlyAdmin):
    """A side is added on the desk. The position that it keeps is only for a roll-back."""

    list_display = ["newcomer"]
    list_select_related = ["side"]
    fields = ("newcomer",)

    @admin.display(description=_("side"))
    def newcomer(self, arrival: Arrival) -> str:
        return arrival.side.name
