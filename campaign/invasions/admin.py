from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from campaign.core.admin import CampaignAdmin, ReadOnlyAdmin
from campaign.invasions import wording
from campaign.invasions.actions.files import require_own_name
from campaign.invasions.models import Battlefield, Claim, Invasion


@admin.register(Battlefield)
class BattlefieldAdmin(CampaignAdmin):
    """A picture is uploaded on the site's own page, which checks and redraws it."""

    list_display = ["name", "campaign", "terrain", "fortress", "crossings", "is_standard"]
    list_filter = ["campaign", "terrain", "fortress"]
    fields = ("campaign", "name", "terrain", "fortress", "crossings", "is_standard", "picture_page")
    readonly_fields = ["picture_page"]

    def save_model(self, request: HttpRequest, obj: Battlefield, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            require_own_name(obj)
        super().save_model(request, obj, form, change)

    @admin.display(description=_("Picture"))
    def picture_page(self, field: Battlefield) -> str:
        if field.pk is None:
            return "—"
        url = field.campaign.url("invasions:edit_battlefield", field.key)
        return format_html('<a href="{}">{}</a>', url, _("Upload a picture"))


@admin.register(Invasion)
class InvasionAdmin(ReadOnlyAdmin):
    """An invasion changes only through the acts on its tracker, which each row links to."""

    list_display = ["place", "campaign", "invader", "defender", "front", "step", "tracker"]
    list_filter = ["campaign", "step"]
    list_select_related = ["campaign", "invader", "defender"]
    ordering = ["-pk"]
    fields = ("place", "campaign", "invader", "defender", "front", "step", "due_at", "tracker")

    @admin.display(description=_("front"))
    def front(self, invasion: Invasion) -> str:
        return wording.front_text(invasion.ladder)

    @admin.display(description=_("tracker"))
    def tracker(self, invasion: Invasion) -> str:
        return format_html(
            '<a href="{}">{}</a>', invasion.get_absolute_url(), _("Open the tracker")
        )


@admin.register(Claim)
class ClaimAdmin(ReadOnlyAdmin):
    list_display = ["province", "side", "at"]
    list_filter = ["side__campaign"]
    list_select_related = ["province", "side"]
