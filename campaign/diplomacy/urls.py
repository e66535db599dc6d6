from django.urls import include, path

from campaign.diplomacy.views import council, masters, players

app_name = "diplomacy"

campaign_patterns = [
    path("letters/", players.threads, name="threads"),
    path("letters/new/", players.write, name="write"),
    path("letters/to-masters/", players.write_to_masters, name="write_to_masters"),
    path("letters/council/", council.council, name="council"),
    path("letters/council/news/", council.news, name="council_news"),
    path("letters/council/all/", council.minutes, name="minutes"),
    path("letters/<slug:key>/", players.thread, name="thread"),
    path("desk/letters/", masters.threads, name="masters_threads"),
    path("desk/letters/new/", masters.write, name="masters_write"),
    path("desk/letters/announce/", masters.announce, name="announce"),
    path("desk/letters/waiting/", masters.relay, name="relay"),
    path("desk/letters/pass-on/", masters.pass_on, name="pass_on"),
    path("desk/letters/return/", masters.send_back, name="send_back"),
    path("desk/letters/<slug:key>/", masters.thread, name="masters_thread"),
]

urlpatterns = [path("c/<slug:campaign>/", include(campaign_patterns))]
