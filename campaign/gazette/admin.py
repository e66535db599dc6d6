from django.contrib import admin
from django.utils.translation import pgettext_lazy

from campaign.core.admin import ReadOnlyAdmin
from campaign.gazette.awards import holder_of
from campaign.gazette.models import Honour, Issue


@admin.register(Issue)
class IssueAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "campaign", "headline", "out_at"]
    list_filter = ["campaign"]
    fields = ("campaign", "number", "headline", "words", "out_at")


@admin.register(Honour)
class HonourAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "campaign", "holder", "reason"]
    list_filter = ["campaign"]
    list_select_related = ["campaign", "side", "user"]
    fields = ("campaign", "holder", "title", "points", "reason")

    @admin.display(description=pgettext_lazy("an award", "To"))
    def holder(self, honour: Honour) -> str:
        return str(holder_of(honour))
