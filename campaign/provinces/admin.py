from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from campaign.core.admin import ReadOnlyAdmin
from campaign.core.knowledge import view_of
from campaign.core.models import Turn
from campaign.orders.models import Sheet
from campaign.provinces.orders.draft import Draft
from campaign.provinces.orders.wording import line_of
from campaign.provinces.sight import Sight
from campaign.provinces.storage import KEY
from campaign.rules import codec
from campaign.rules import provinces as rules


@admin.register(Sheet)
class SheetAdmin(ReadOnlyAdmin):
    list_display = ["side", "turn", "is_ready"]
    list_filter = ["turn__campaign", "side", "is_ready"]
    list_select_related = ["side", "turn"]
    ordering = ["-pk"]
    fields = ("side", "turn", "is_ready", "lines")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sheet]:
        """Only a war's sheets: on a grid, a master who plays may not read his enemies' orders."""
        return super().get_queryset(request).filter(turn__campaign__ruleset=KEY)

    @admin.display(description=_("Orders"))
    def lines(self, sheet: Sheet) -> str:
        view = codec.load(rules.View, view_of(sheet.turn, sheet.side.key, Turn.Phase.ORDERS))
        draft = Draft(Sight(sheet.turn.campaign, view), sheet, sheet.entries.all())
        lines = (line_of(draft, entry) for entry in draft.entries)
        rows = ((line, line.author or "—") for line in lines)
        return format_html_join("", "<div>{} ({})</div>", rows)
