from collections import defaultdict
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.core.models import Campaign, CampaignRow, Membership


def mastered_by(request: HttpRequest) -> dict[int, Membership]:
    """The asker's seats as a master, by campaign id."""
    cache: dict[str, dict[int, Membership]] = vars(request)
    if "mastered" not in cache:
        seats = Membership.objects.masters().filter(user__pk=request.user.pk or 0)
        cache["mastered"] = {seat.campaign_id: seat for seat in seats}
    return cache["mastered"]


class MastersSite(admin.AdminSite):
    """Open to the site's owner and to masters. `is_staff` means nothing here."""

    site_header = site_title = "Voevoda"
    index_title = _("Your campaigns' records")
    index_template = "admin/records.html"
    # The first page leads to every list, and the lists need the width.
    enable_nav_sidebar = False

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        # It would skip the lock and the log.
        self.disable_action("delete_selected")

    def get_urls(self) -> list[Any]:
        # `view_on_site` turns any row's number into its address, so a master could count other
        # campaigns' battles. Nothing leads to `password_change_done`.
        unwanted = ("view_on_site", "password_change_done")
        return [url for url in super().get_urls() if getattr(url, "name", "") not in unwanted]

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The lists by what they are for. Those with no rows for this reader are folded away."""
        shelves = defaultdict(list)
        for app in self.get_app_list(request):
            for listed in app["models"]:
                shelves[self._shelf_of(request, listed)].append(listed)
        for lists in shelves.values():
            lists.sort(key=lambda listed: str(listed["name"]))
        campaigns = Campaign.objects.filter(pk__in=mastered_by(request)).order_by("-pk")
        context = {"shelves": dict(shelves), "campaigns": campaigns}
        return super().index(request, context | (extra_context or {}))

    def _shelf_of(self, request: HttpRequest, listed: dict[str, Any]) -> str:
        model = listed["model"]
        if not issubclass(model, CampaignRow):
            return "site"
        if not self.get_model_admin(model).get_queryset(request).exists():
            return "empty"
        return "to_read" if listed.get("view_only") else "to_change"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and (request.user.is_superuser or bool(mastered_by(request)))

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Sign in through the site's own page, with its rate limits and verification."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")
