"""Seats and accounts change in admin by the same rules as on the site's own pages."""

from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin import UserAdmin, UserForm
from accounts.models import User
from campaign.core.admin import CampaignAdmin
from campaign.core.admin.forms import CurrentForm
from campaign.core.admin.site_wide import CurrentAdmin
from campaign.core.models import Campaign, Membership
from campaign.people import news
from campaign.people.actions import erasing, members, seating


@admin.register(Membership)
class MembershipAdmin(CampaignAdmin):
    """People come and go on the People page; here a master changes roles and sides."""

    list_display = ["__str__", "campaign", "role", "side", "left_at"]
    list_filter = ["campaign", "role", "side"]
    fields = ["campaign", "person", "role", "side"]
    readonly_fields = ["person"]
    may_add = may_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return super().get_queryset(request).select_related("user", "side", "campaign")

    @admin.display(description=_("user"))
    def person(self, seat: Membership) -> str:
        return str(seat)

    def view_on_site(self, seat: Membership) -> str:  # type: ignore[override]
        return seat.campaign.url("people:list")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.left_at)

    def save_model(self, request: HttpRequest, obj: Membership, form: Any, change: bool) -> None:
        seat = Membership.objects.get(pk=obj.pk)
        if (seat.role, seat.side) != (obj.role, obj.side):
            seating.reseat(seat, obj.role, obj.side)
            news.tell_place(seat)


admin.site.unregister(User)


class CampaignChoice(forms.ModelChoiceField[Campaign]):
    def label_from_instance(self, campaign: Campaign) -> str:
        return f"{campaign} ({campaign.key})"  # names can repeat; the key is in its address


class AppointingForm(CurrentForm, UserForm):
    master_of = CampaignChoice(
        Campaign.objects.order_by("name"),
        required=False,
        label=_("Make a master of"),
        help_text=_(
            "For a campaign whose masters have vanished. All its members are told. "
            "A player gives up his side, unless masters may play there."
        ),
    )


@admin.register(User)
class MemberUserAdmin(CurrentAdmin, UserAdmin):
    form = AppointingForm
    fieldsets = [*UserAdmin.fieldsets, (_("Campaigns"), {"fields": ["master_of", "seen"]})]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if campaign := form.cleaned_data.get("master_of"):
            members.appoint_master(cast(User, request.user), campaign, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deleted, counts, _rights, protected = super().get_deleted_objects(objs, request)
        text = gettext("The campaign “%(campaign)s”, which has no other master")
        stranded = [each for user in objs for each in erasing.campaigns_to_hand_over(user)]
        return deleted, counts, set(), [*protected, *(text % {"campaign": c} for c in stranded)]

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        erasing.delete_account(obj)
