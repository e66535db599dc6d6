from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from campaign.battles.models import ArmyList, Battle, Note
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


@admin.register(ArmyList)
class ArmyListAdmin(ReadOnlyAdmin):
    """Only lists that the opponent may read, since a master may be that opponent."""

    list_display = ["__str__", "party", "total"]
    list_select_related = ["party__side"]
    ordering = ["-pk"]
    fields = ("party", "total", "lines")

    def get_queryset(self, request: HttpRequest) -> Any:
        is_over = Q(party__battle__in=Battle.objects.counted())
        return super().get_queryset(request).filter(Q(is_shown=True) | is_over)

    @admin.display(description=_("Army list"))
    def lines(self, row: ArmyList) -> str:
        units = [(unit["name"], unit["points"] or "") for unit in row.units]
        lines = units or [(line, "") for line in row.text.splitlines()]
        return format_html_join("", "<div>{} {}</div>", lines)


@admin.register(Note)
class NoteAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "writer", "battle", "written_at"]
    list_select_related = ["author", "party__battle"]
    ordering = ["-pk"]
    fields = ("battle", "writer", "body", "written_at")

    @admin.display(description=_("author"))
    def writer(self, note: Note) -> str:
        return note.author_name

    @admin.display(description=_("battle"))
    def battle(self, note: Note) -> str:
        return note.party.battle.place
