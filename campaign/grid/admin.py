from dataclasses import replace
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.core.admin import CampaignAdmin, CampaignInline
from campaign.core.admin.forms import LoggedForm
from campaign.core.admin_site import mastered_by
from campaign.core.locking import require_not_ended
from campaign.core.models import Campaign
from campaign.core.refusals import shown_on
from campaign.grid import storage
from campaign.grid.actions.editing import keep
from campaign.grid.actions.squads import foreign_player_text
from campaign.grid.cells import cell_name
from campaign.grid.models import Board, Fort, Piece, Soldier, Squad
from campaign.grid.revision import fortified, revised
from campaign.rules import grid
from campaign.rules.grid.review import Granted


class PositionAdmin(CampaignAdmin):
    """An edit that leaves a position which cannot be played is undone."""

    list_filter = ["campaign"]
    # Pieces are placed by tapping, at the review or on the console.
    may_add = False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return Campaign.objects.filter(pk__in=mastered_by(request), ruleset=storage.KEY).exists()

    def check_editable(self, campaign: Campaign) -> None:
        require_not_ended(campaign)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        vars(request)["grid_edit"] = storage.read_state(obj.campaign), obj
        super().save_model(request, obj, form, change)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        vars(request)["grid_edit"] = storage.read_state(obj.campaign), obj
        super().delete_model(request, obj)

    def record(
        self, request: HttpRequest, campaign: Campaign, template: str, reason: str, **params: str
    ) -> None:
        before, row = vars(request)["grid_edit"]
        state, events = self.settle(before, storage.read_state(campaign), row)
        grid.check_state(grid.within_hits(state))
        keep(campaign, state, events, before)
        super().record(request, campaign, template, reason, **params)

    def settle(self, before: grid.State, saved: grid.State, row: Any) -> Granted:
        """Work out what follows from the rows as they have been saved."""
        return saved, ()

    @admin.display(description=_("Cell"))
    def cell(self, piece: Piece) -> str:
        return cell_name((piece.x, piece.y))


@admin.register(Board)
class BoardAdmin(PositionAdmin):
    list_display = ("__str__", "campaign")
    may_delete = False


class FortAdminForm(LoggedForm):
    def clean(self) -> dict[str, Any] | None:
        data, row = super().clean() or {}, self.instance
        if not self.errors:
            state, owner = storage.read_state(row.campaign), data["owner"] and data["owner"].key
            wanted = replace(state.forts[row.key], at=(data["x"], data["y"]), owner=owner)
            with shown_on(self):
                fortified(state, row.key, wanted)
        return data


@admin.register(Fort)
class FortAdmin(PositionAdmin):
    form = FortAdminForm
    list_display = ("__str__", "cell", "owner", "campaign")
    list_select_related = ("owner", "campaign")
    fields = ("campaign", "name", "owner", "x", "y")

    def settle(self, before: grid.State, saved: grid.State, row: Any) -> Granted:
        fort = saved.forts.get(row.key)
        return fortified(before, row.key, fort) if fort else (saved, ())


class SoldierInline(CampaignInline):
    model = Soldier


class SquadAdminForm(LoggedForm):
    def clean(self) -> dict[str, Any] | None:
        data, row = super().clean() or {}, self.instance
        if data.get("player") and data["player"].side_id != row.side_id:
            self.add_error("player", foreign_player_text())
        if not self.errors:
            # Tried here too, where a refusal keeps what was typed.
            wanted = replace(
                storage.squad_of(row), at=(data["x"], data["y"]), morale=data["morale"]
            )
            with shown_on(self):
                revised(storage.read_state(row.campaign), wanted)
        return data


@admin.register(Squad)
class SquadAdmin(PositionAdmin):
    form = SquadAdminForm
    inlines = (SoldierInline,)
    list_display = ("name", "side", "cell", "rank", "morale", "is_gone", "campaign")
    list_filter = ["campaign", "side", "is_gone"]
    list_select_related = ("side", "campaign")
    fixed_fields = ("campaign", "side")
    fields = (
        *("campaign", "side", "name", "player", "x", "y"),
        *("rank", "officer_name", "wins", "morale", "standard", "bearer_name", "virtual"),
    )
    # Its page at the review takes it off the board, and keeps its log.
    may_delete = False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.is_gone)

    def settle(self, before: grid.State, saved: grid.State, row: Any) -> Granted:
        return revised(before, saved.squads[row.key])
