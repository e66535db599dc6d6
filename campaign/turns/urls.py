from django.urls import include, path

from campaign.turns.views import desk, pages

app_name = "turns"

campaign_patterns = [
    path("", pages.home, name="home"),
    path("reports/", pages.report, name="latest_report"),
    path("reports/<int:number>/", pages.report, name="report"),
    path("desk/", desk.desk, name="desk"),
    path("desk/map/", desk.whole_map, name="whole_map"),
    path("desk/resolve/", desk.resolve, name="resolve"),
    path("desk/extend/", desk.extend, name="extend"),
    path("desk/pause/", desk.pause, name="pause"),
    path("desk/resume/", desk.resume, name="resume"),
    path("desk/end/", desk.end, name="end"),
    path("desk/retry/", desk.retry, name="retry"),
]

urlpatterns = [
    path("", pages.lobby, name="lobby"),
    path("c/<slug:campaign>/", include(campaign_patterns)),
]
