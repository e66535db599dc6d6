from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm, UserCreationForm
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.forms import ChoiceField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import actions
from accounts.forms import free_address
from accounts.links import password_reset_url
from accounts.models import SitePolicy, User
from accounts.zones import zone_choices

# Rights come from a campaign's memberships, so groups would grant nothing.
admin.site.unregister(Group)


class OwnerOnly:
    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser


class UserForm(UserChangeForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zones = [("", "---------"), *zone_choices(get_language(), self.instance.time_zone)]
        self.fields["time_zone"] = ChoiceField(label=_("Time zone"), required=False, choices=zones)

    def clean_email(self) -> str:
        return free_address(self.cleaned_data["email"], self.instance)


@admin.register(User)
class UserAdmin(OwnerOnly, auth_admin.UserAdmin[User]):
    form = UserForm
    add_form = UserCreationForm
    add_fieldsets = ((None, {"fields": ["username", "password1", "password2"]}),)
    list_display = ["username", "name", "email", "may_start_campaigns", "is_active", "last_login"]
    list_filter = ["is_active", "may_start_campaigns", "is_superuser"]
    search_fields = ["username", "name", "email"]
    readonly_fields = ["reset_link", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "name", "email", "language", "time_zone"]}),
        (_("Rights"), {"fields": ["is_active", "may_start_campaigns", "is_superuser"]}),
        (_("Signing in"), {"fields": ["reset_link", "last_login", "date_joined"]}),
    ]

    def get_urls(self) -> list[Any]:
        # The link below sets a password.
        return [url for url in super().get_urls() if url.name != "auth_user_password_change"]

    @admin.display(description=_("Link to set a password"))
    def reset_link(self, user: User) -> str:
        advice = _("Give it to this user alone. It works once, within three days.")
        return format_html('<code class="secret">{}</code><br>{}', password_reset_url(user), advice)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            actions.replace_address(obj, obj.email, verified=True)  # the owner vouches for it


@admin.register(SitePolicy)
class SitePolicyAdmin(OwnerOnly, admin.ModelAdmin[SitePolicy]):
    radio_fields = {"sign_up": admin.VERTICAL, "starters": admin.VERTICAL}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        policy, _created = SitePolicy.objects.get_or_create()
        return redirect("admin:accounts_sitepolicy_change", policy.pk)
