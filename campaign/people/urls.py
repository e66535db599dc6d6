from django.urls import include, path

from campaign.people.views import joining, personal, roster

app_name = "people"

campaign_patterns = [
    path("", roster.people, name="list"),
    path("leave/", roster.leave, name="leave"),
    path("play-on/", roster.play_on, name="play_on"),
    path("take-a-side/", roster.take_side, name="take_side"),
    path("invite/", joining.invite, name="invite"),
    path("invitations/<slug:invitation_key>/revoke/", joining.revoke, name="revoke"),
    path("applications/<slug:application_key>/", joining.application_page, name="application"),
    path("seats/<slug:seat_key>/", roster.seat_page, name="seat"),
    path("seats/<slug:seat_key>/bench/", roster.bench, name="bench"),
    path("seats/<slug:seat_key>/remove/", roster.remove, name="remove"),
    path("seats/<slug:seat_key>/replace/", roster.replace, name="replace"),
    path("seats/<slug:seat_key>/password/", roster.password_link, name="password_link"),
]

urlpatterns = [
    path("c/<slug:campaign>/people/", include(campaign_patterns)),
    path("join/<slug:token>/", joining.join, name="join"),
    path("appoint/<slug:seat_key>/", roster.appoint, name="appoint"),
    path("apply/", joining.open_campaigns, name="open_campaigns"),
    path("apply/<slug:campaign_key>/", joining.apply, name="apply"),
    path("accounts/availability/", personal.availability, name="availability"),
    path("accounts/export/", personal.export, name="export"),
    path("accounts/delete/", personal.delete_account, name="delete_account"),
    path("accounts/password/link/<str:token>/", personal.set_password, name="set_password"),
]
