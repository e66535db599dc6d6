"""The base of every game model's admin: scoped, locked, logged, and proof against stale forms."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db import models
from django.db.models import F
from django.forms import CheckboxInput
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from campaign.core import audit
from campaign.core.admin.forms import LoggedForm, OneCampaignForm, fingerprint_of
from campaign.core.admin.scope import Scoped
from campaign.core.admin_site import mastered_by
from campaign.core.editing import edited
from campaign.core.forms import stale_text
from campaign.core.locking import locked, require_not_archived
from campaign.core.models import Campaign, CampaignRow
from campaign.core.refusals import Refusal, explain
from campaign.core.rulesets import ruleset_of
from campaign.rules.errors import RuleError


class CampaignInline(Scoped, admin.TabularInline[Any, Any]):
    form = OneCampaignForm
    extra = 0

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(mastered_by(request))

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        """Label each inline field, since a screen reader does not read the column's heading."""
        formset: Any = super().get_formset(request, obj, **kwargs)
        formset.deletion_widget = CheckboxInput({"aria-label": _("Delete")})
        for field in formset.form.base_fields.values():
            field.widget.attrs["aria-label"] = field.label
        return formset


class CampaignAdmin(Scoped, admin.ModelAdmin[Any]):
    form = LoggedForm
    delete_confirmation_template = "core/admin_delete.html"
    # Fields that are chosen when a row is added, and never again.
    fixed_fields: tuple[str, ...] = ("campaign",)
    may_add = may_delete = True

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.may_add and bool(mastered_by(request))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may_delete and super().has_delete_permission(request, obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only the listed filters: `?seed__startswith=a` would spell out a hidden field."""
        filters = [item for item in self.list_filter if isinstance(item, str)]
        endings = ("", "__exact", "__id__exact", "__isnull", "__gte", "__lt")
        return lookup in {name + ending for name in filters for ending in endings}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def get_list_display(self, request: HttpRequest) -> Any:
        """Every list names its rows' campaigns, since two may have sides of the same name."""
        columns = super().get_list_display(request)
        return [*columns, "campaign_name"] if self._lacks_campaign else columns

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        rows = super().get_queryset(request)
        name = F(f"{self.model.campaign_path}__name")
        return rows.annotate(name_of_campaign=name) if self._lacks_campaign else rows

    @property
    def _lacks_campaign(self) -> bool:
        return self.model is not Campaign and "campaign" not in self.list_display

    @admin.display(description=gettext_lazy("campaign"), ordering="name_of_campaign")
    def campaign_name(self, row: Any) -> str:
        return str(row.name_of_campaign)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        own = {field.name for field in self.opts.fields}
        fixed = [name for name in self.fixed_fields if obj is not None and name in own]
        return [*super().get_readonly_fields(request, obj), *fixed]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        extra = ["edit_reason", "seen"]
        fieldsets = [
            (
                title,
                {**options, "fields": [name for name in options["fields"] if name not in extra]},
            )
            for title, options in super().get_fieldsets(request, obj)
        ]
        can_save = obj is None or self.has_change_permission(request, obj)
        return [*fieldsets, (None, {"fields": extra})] if can_save else fieldsets

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        if obj is not None:
            form.current = self._fingerprint(request, obj)
        form.refusal = vars(request).get("refusal", "")
        return form

    def _fingerprint(self, request: HttpRequest, obj: models.Model) -> str:
        return fingerprint_of([obj, *self._inline_rows(request, obj)])

    def _inline_rows(self, request: HttpRequest, obj: models.Model) -> Iterator[models.Model]:
        for inline in self.get_inline_instances(request, obj):
            link = inline.get_formset(request, obj).fk.name  # type: ignore[attr-defined]
            yield from inline.get_queryset(request).filter(**{link: obj}).order_by("pk")

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        show = partial(super().changeform_view, request, object_id, *args, **kwargs)
        try:
            return self._guarded(request, object_id, show)
        except (Refusal, RuleError) as error:
            # All is rolled back. The same post now fails as a form, which keeps what was typed.
            vars(request)["refusal"] = explain(error)
            return show()

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        show = partial(super().delete_view, request, object_id)
        context = {"edit_reason": request.POST.get("edit_reason", ""), **(extra_context or {})}
        try:
            return self._guarded(request, object_id, partial(show, context))
        except (Refusal, RuleError) as error:
            messages.error(request, explain(error))
            request.POST = QueryDict()  # With nothing posted, admin asks again.
            return show(context)

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
        context["seen"] = self._fingerprint(request, context["object"])
        return super().render_delete_form(request, context)

    def _guarded(
        self, request: HttpRequest, object_id: str | None, show: Callable[[], HttpResponse]
    ) -> HttpResponse:
        row = self.get_object(request, object_id) if object_id else None
        if row is not None:
            vars(request)["edited_campaign_id"] = row.owning_campaign().pk
        if request.method != "POST":
            return show()
        # A new row's campaign is known only once its form is read.
        campaign_ids = [row.owning_campaign().pk] if row else sorted(mastered_by(request))
        with ExitStack() as locks:
            for campaign_id in campaign_ids:
                locks.enter_context(locked(campaign_id))
            return show()

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        campaign = obj.owning_campaign()
        require_not_archived(campaign)
        self.check_editable(campaign)
        vars(request)["edit_check"] = ruleset_of(campaign).edit_check(campaign)
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if check := vars(request).get("edit_check"):
            check()
        if change:
            template = gettext_noop("Changed %(what)s: %(changes)s")
        else:
            template = gettext_noop("Added %(what)s: %(changes)s")
        forms = [form, *(inner for formset in formsets for inner in formset.forms)]
        changes = "; ".join(change for each in forms for change in _changes(each))
        campaign, what = form.instance.owning_campaign(), _name(form.instance)
        reason = form.cleaned_data["edit_reason"]
        self.record(request, campaign, template, reason, what=what, changes=changes)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # What belongs to a row goes with it, even where admin shows that read-only.
        deleted, counts, _, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, set(), protected

    def delete_model(self, request: HttpRequest, obj: CampaignRow) -> None:
        reason = request.POST.get("edit_reason", "").strip()
        audit.require_reason(reason)
        campaign, what = obj.owning_campaign(), _name(obj)
        require_not_archived(campaign)
        self.check_editable(campaign)
        if request.POST.get("seen") != self._fingerprint(request, obj):
            raise Refusal(stale_text())
        check = ruleset_of(campaign).edit_check(campaign)
        self.remove(obj)
        check()
        self.record(request, campaign, gettext_noop("Deleted %(what)s"), reason, what=what)

    def remove(self, row: Any) -> None:
        row.delete()

    def check_editable(self, campaign: Campaign) -> None:
        """Raise a Refusal if rows of this kind cannot be changed just now."""

    def record(
        self, request: HttpRequest, campaign: Campaign, template: str, reason: str, **params: str
    ) -> None:
        audit.log(mastered_by(request)[campaign.pk], template, reason, **params)
        edited(Campaign.objects.get(pk=campaign.pk))


class ReadOnlyAdmin(CampaignAdmin):
    """History and logs, and rows that only actions may write."""

    may_add = may_delete = False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _name(row: models.Model) -> str:
    return f"{row._meta.verbose_name} “{row}”"


def _changes(form: Any) -> Iterator[str]:
    owner = f"{form.instance}, " if form.prefix else ""
    for name in form.changed_data:
        if name not in ("edit_reason", "seen"):
            old, new = _shown(form, name, form.initial.get(name)), form.cleaned_data.get(name)
            yield f"{owner}{form[name].label}: {old} → {_shown(form, name, new)}"


def _shown(form: Any, name: str, value: Any) -> str:
    if isinstance(value, list | models.QuerySet):
        return ", ".join(map(str, value)) or "—"
    if isinstance(value, int) and hasattr(form.fields[name], "queryset"):
        value = form.fields[name].queryset.filter(pk=value).first()
    return "—" if value in (None, "") else str(value)
