"""Keeps a master's rows, choices and filters inside his own campaigns."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.options import BaseModelAdmin
from django.db import models
from django.http import HttpRequest

from campaign.core.admin_site import mastered_by
from campaign.core.models import Campaign, CampaignRow


def in_campaigns(rows: models.QuerySet[Any], campaign_ids: Any) -> models.QuerySet[Any]:
    """The rows of these campaigns. Rows of no campaign, such as users, are left out."""
    if not issubclass(rows.model, CampaignRow):
        return rows.none()
    return rows.filter(**{f"{rows.model.campaign_path}__in": list(campaign_ids)})


def choosable(request: HttpRequest, model: type[models.Model]) -> models.QuerySet[Any]:
    """The rows that a field may offer: on a row's page, only those of its own campaign."""
    edited = vars(request).get("edited_campaign_id")
    campaigns = [edited] if edited else list(mastered_by(request))
    rows = in_campaigns(model._default_manager.all(), campaigns)
    if len(campaigns) > 1 and issubclass(model, CampaignRow) and model is not Campaign:
        rows = rows.annotate(name_of_campaign=models.F(f"{model.campaign_path}__name"))
    return rows


def choice_label(row: models.Model) -> str:
    """One of `choosable`, with its campaign where those of several are offered together."""
    campaign = getattr(row, "name_of_campaign", None)
    return f"{row} ({campaign})" if campaign else str(row)


class ScopedFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return [(row.pk, choice_label(row)) for row in choosable(request, field.related_model)]


# The default for every relation, so that no admin can forget it.
admin.FieldListFilter.register(lambda field: bool(field.remote_field), ScopedFilter, True)


class Scoped(BaseModelAdmin[Any]):
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return in_campaigns(super().get_queryset(request), mastered_by(request))

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        kwargs["queryset"] = choosable(request, db_field.related_model)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        kwargs["queryset"] = choosable(request, db_field.related_model)
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field is not None and db_field.is_relation:
            # The pop-up buttons beside a choice would edit other rows behind this form's back.
            field.widget = getattr(field.widget, "widget", field.widget)
            field.label_from_instance = choice_label  # type: ignore[attr-defined]
        return field

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(mastered_by(request))

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(mastered_by(request))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(mastered_by(request))
