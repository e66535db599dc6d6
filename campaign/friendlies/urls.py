from django.urls import include, path

from campaign.friendlies import views

app_name = "friendlies"

patterns = [
    path("", views.friendly_list, name="list"),
    path("record/", views.record, name="record"),
    path("<slug:friendly_key>/answer/", views.answer, name="answer"),
    path("<slug:friendly_key>/strike-out/", views.strike_out, name="strike_out"),
]

urlpatterns = [path("c/<slug:campaign>/battles/friendlies/", include(patterns))]
