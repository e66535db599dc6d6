from typing import Any

from django.contrib import admin
from django.db.models import ManyToManyField, QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest

from campaign.core.admin import CampaignAdmin, CampaignInline, ReadOnlyAdmin
from campaign.core.admin_site import mastered_by
from campaign.map.models import Army, OwnWords, Province, Race, Realm, Regiment, ScoreAward, Unit
from campaign.map.world import is_in_points
from campaign.readers import limits
from campaign.ui.widgets import ShortSelect


def has_no_races(request: HttpRequest) -> bool:
    """Whether none of the user's campaigns has races, so that none is a war of regiments."""
    cache: dict[str, bool] = vars(request)
    if "has_no_races" not in cache:
        races = Race.objects.filter(campaign__in=list(mastered_by(request)))
        cache["has_no_races"] = not races.exists()
    return cache["has_no_races"]


class OfRegimentsAdmin(CampaignAdmin):
    """A list that the first page leaves out for a master who has no use for it."""

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {} if has_no_races(request) else super().get_model_perms(request)


class KeptAdmin(CampaignAdmin):
    """Orders, battles and history name these rows by key, so a campaign under way keeps them."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        in_setup = obj is not None and obj.campaign.is_in_setup
        return in_setup and super().has_delete_permission(request, obj)


@admin.register(Province)
class ProvinceAdmin(KeptAdmin):
    list_display = [
        "name",
        "campaign",
        "owner",
        "terrain",
        "income",
        "score",
        "fort",
        "capital",
        "invasion",
    ]
    list_filter = ["campaign", "owner", "terrain", "fort"]
    list_select_related = ["campaign", "owner"]
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple({"class": "many"})}}
    # A new province needs a place, which the map editor gives it.
    may_add = False


class RegimentInline(CampaignInline):
    model = Regiment
    max_num = limits.SHEET_ROWS  # a roster's rows may all be one army's

    def get_queryset(self, request: HttpRequest) -> QuerySet[Regiment]:
        return super().get_queryset(request).select_related("unit")

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_foreignkey(db_field, request, widget=ShortSelect, **kwargs)
        field.choices = [*field.choices]  # read once, not for each row
        return field


@admin.register(Army)
class ArmyAdmin(CampaignAdmin):
    list_display = ["__str__", "campaign", "side", "province", "hidden"]
    list_filter = ["campaign", "side", "hidden"]
    list_select_related = ["campaign", "side", "province"]
    inlines = [RegimentInline]
    fixed_fields = ("campaign", "side")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Army]:
        return super().get_queryset(request).filter(on_map=True)

    def get_exclude(self, request: HttpRequest, obj: Any = None) -> Any:
        """A new army's campaign is not known yet, so it is asked for both and then checked."""
        return () if obj is None or is_in_points(obj.campaign) else ("points",)

    def get_inlines(self, request: HttpRequest, obj: Any = None) -> Any:
        in_points = is_in_points(obj.campaign) if obj and obj.pk else has_no_races(request)
        return [] if in_points else self.inlines

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "points":
            kwargs["required"] = False
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Army, form: Any, change: bool) -> None:
        obj.points = obj.points or 0
        super().save_model(request, obj, form, change)

    def remove(self, army: Army) -> None:
        army.regiments.all().delete()
        army.on_map = False
        army.save()


@admin.register(Race)
class RaceAdmin(OfRegimentsAdmin, KeptAdmin):
    list_display = ["name", "campaign", "stealth", "scouting", "march", "recovery"]
    list_filter = ["campaign"]


@admin.register(Unit)
class UnitAdmin(OfRegimentsAdmin, KeptAdmin):
    list_display = ["name", "campaign", "race", "kind", "cost", "price"]
    list_filter = ["campaign", "race", "kind"]
    list_select_related = ["campaign", "race"]


@admin.register(Realm)
class RealmAdmin(CampaignAdmin):
    list_display = ["side", "race", "treasury"]
    list_filter = ["side__campaign"]
    fixed_fields = ("side",)
    may_add = may_delete = False

    def get_list_display(self, request: HttpRequest) -> Any:
        hidden = "race" if has_no_races(request) else ""
        return [column for column in super().get_list_display(request) if column != hidden]

    def get_exclude(self, request: HttpRequest, obj: Any = None) -> Any:
        return ("race",) if obj and is_in_points(obj.side.campaign) else ()


@admin.register(OwnWords)
class OwnWordsAdmin(CampaignAdmin):
    list_display = ["__str__", "campaign"]
    list_filter = ["campaign"]
    list_select_related = ["campaign"]
    may_add = may_delete = False


@admin.register(ScoreAward)
class ScoreAwardAdmin(ReadOnlyAdmin):
    list_display = ["side", "score", "turn", "reason"]
    list_filter = ["side__campaign"]
    list_select_related = ["side", "turn"]
