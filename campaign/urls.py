from django.contrib import admin
from django.urls import include, path

APPS = [
    "core",
    "notifications",
    "people",
    "map",
    "diplomacy",
    "orders",
    "friendlies",  # ahead of the battles, among whose addresses it lies
    "battles",
    "turns",
    "history",
    "gazette",
    "setup",
    "invasions",
    "provinces",
    "grid",
    "manual",
    "hosting",
]

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    *(path("", include(f"campaign.{app}.urls")) for app in APPS),
]

handler400 = "campaign.ui.errors.bad_request"
handler500 = "campaign.core.refusals.server_error"
