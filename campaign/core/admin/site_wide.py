"""The owner's pages, which belong to no campaign, refuse a stale form too."""

from typing import Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.forms import model_to_dict
from django.http import HttpRequest

from accounts.admin import SitePolicyAdmin
from accounts.models import SitePolicy
from campaign.core.admin.forms import CurrentForm
from campaign.core.forms import fingerprint


class CurrentAdmin(admin.ModelAdmin[Any]):
    """Its form must be a `CurrentForm`, and any fieldsets must list `seen`."""

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change=change, **kwargs)
        if obj is not None:
            form.current = fingerprint(model_to_dict(obj, form.base_fields))
        return form


admin.site.unregister([SitePolicy, EmailAddress])


@admin.register(SitePolicy)
class CurrentPolicyAdmin(CurrentAdmin, SitePolicyAdmin):
    form = CurrentForm


@admin.register(EmailAddress)
class CurrentAddressAdmin(CurrentAdmin, EmailAddressAdmin):  # type: ignore[misc]
    form = CurrentForm
