from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from campaign.core import audit
from campaign.core.admin.base import ReadOnlyAdmin
from campaign.core.models import LogEntry, Turn


@admin.register(Turn)
class TurnAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "campaign", "phase", "orders_due", "battles_due", "superseded_at"]
    list_filter = ["campaign", "phase"]
    ordering = ["-pk"]
    readonly_fields = ["published_hash", "revealed_seed"]

    @admin.display(description=_("hash of the seed"))
    def published_hash(self, turn: Turn) -> str:
        return turn.seed_hash

    @admin.display(description=_("seed"))
    def revealed_seed(self, turn: Turn) -> str:
        return turn.seed if turn.campaign.has_ended else str(_("Secret until the campaign ends"))


@admin.register(LogEntry)
class LogAdmin(ReadOnlyAdmin):
    list_display = ["at", "campaign", "who", "act", "reason"]
    list_filter = ["campaign"]
    list_select_related = ["campaign", "actor"]
    fields = ("at", "campaign", "who", "act", "reason")

    @admin.display(description=_("who"))
    def who(self, entry: LogEntry) -> str:
        return entry.actor_name

    @admin.display(description=_("act"))
    def act(self, entry: LogEntry) -> str:
        return audit.told(entry)
