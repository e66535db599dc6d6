from django.contrib import admin

from campaign.core.admin import ReadOnlyAdmin
from campaign.gazette.models import Honour, Issue


@admin.register(Issue)
class IssueAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "campaign", "headline", "out_at"]
    list_filter = ["campaign"]
    fields = ("campaign", "number", "headline", "words", "out_at")


@admin.register(Honour)
class HonourAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "campaign", "side", "user", "reason"]
    list_filter = ["campaign"]
    list_select_related = ["campaign", "side", "user"]
    fields = ("campaign", "side", "title", "points", "reason")
