from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.core.admin import ReadOnlyAdmin
from campaign.core.knowledge import view_of
from campaign.core.models import Turn
from campaign.map.admin import OfRegimentsAdmin
from campaign.orders.models import Sheet
from campaign.provinces.models import HeroName
from campaign.provinces.orders.draft import Draft
from campaign.provinces.orders.storage import Kind
from campaign.provinces.orders.wording import line_of
from campaign.provinces.sight import Sight
from campaign.provinces.storage import KEY
from campaign.rules import codec
from campaign.rules import provinces as rules


class WithGifts(admin.SimpleListFilter):
    title = _("Gifts")
    parameter_name = "gifts"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, StrOrPromise]]:
        return [("any", _("Gifts on the sheet"))]

    def queryset(self, request: HttpRequest, sheets: QuerySet[Sheet]) -> QuerySet[Sheet]:
        return sheets.filter(entries__kind=Kind.GIFT).distinct() if self.value() else sheets


@admin.register(Sheet)
class SheetAdmin(ReadOnlyAdmin):
    list_display = ["side", "turn", "is_ready"]
    list_filter = ["turn__campaign", "side", "is_ready", WithGifts]
    list_select_related = ["side", "turn"]
    ordering = ["-pk"]
    fields = ("side", "turn", "is_ready", "lines")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == WithGifts.parameter_name or super().lookup_allowed(lookup, value, request)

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


@admin.register(HeroName)
class HeroNameAdmin(OfRegimentsAdmin):
    """Players give names. A master can mend or remove one that should not stand."""

    list_display = ["__str__", "side", "turn"]
    list_select_related = ["side", "turn"]
    ordering = ["-pk"]
    fields = ("side", "turn", "name")
    fixed_fields = ("side", "turn")
    may_add = False
