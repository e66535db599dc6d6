from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from campaign.battles.models import Battle
from campaign.battles.news import line_up
from campaign.core.admin import ReadOnlyAdmin


@admin.register(Battle)
class BattleAdmin(ReadOnlyAdmin):
    """A battle changes only through the acts on its ruling page, which each row links to."""

    list_display = ["place", "campaign", "turn", "who_fights", "status", "is_overdue", "ruling"]
    list_filter = ["campaign", "status", "is_overdue"]
    ordering = ["-pk"]
    fields = ("campaign", "turn", "place", "who_fights", "status", "due_at", "settled_by", "ruling")

    def get_queryset(self, request: HttpRequest) -> Any:
        battles: Any = super().get_queryset(request)
        return battles.with_parties()

    @admin.display(description=_("parties"))
    def who_fights(self, battle: Battle) -> str:
        return line_up(battle)

    @admin.display(description=_("ruling"))
    def ruling(self, battle: Battle) -> str:
        return format_html('<a href="{}">{}</a>', battle.ruling_url, _("Rule on it"))
