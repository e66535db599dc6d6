from django.urls import include, path

from campaign.diplomacy.views import council, masters, masters_pacts, pacts, players

app_name = "diplomacy"

campaign_patterns = [
    path("letters/", players.threads, name="threads"),
    path("letters/new/", players.write, name="write"),
    path("letters/to-masters/", players.write_to_masters, name="write_to_masters"),
    path("letters/council/", council.council, name="council"),
    path("letters/council/news/", council.news, name="council_news"),
    path("letters/council/all/", council.minutes, name="minutes"),
    path("letters/pacts/", pacts.relations, name="pacts"),
    path("letters/pacts/offer/", pacts.offer, name="offer"),
    path("letters/pacts/denounce/", pacts.denounce, name="denounce"),
    path("letters/pacts/relent/", pacts.relent, name="relent"),
    path("letters/pacts/allies/", pacts.allies, name="allies"),
    path("letters/<slug:key>/", players.thread, name="thread"),
    path("letters/<slug:key>/answer/", pacts.answer, name="answer"),
    path("desk/pacts/", masters_pacts.overview, name="masters_pacts"),
    path("desk/pacts/make/", masters_pacts.decree, name="decree"),
    path("desk/pacts/end/", masters_pacts.annul, name="annul"),
    path("desk/pacts/take-back/", masters_pacts.retract, name="retract"),
    path("desk/letters/", masters.threads, name="masters_threads"),
    path("desk/letters/new/", masters.write, name="masters_write"),
    path("desk/letters/announce/", masters.announce, name="announce"),
    path("desk/letters/waiting/", masters.relay, name="relay"),
    path("desk/letters/pass-on/", masters.pass_on, name="pass_on"),
    path("desk/letters/return/", masters.send_back, name="send_back"),
    path("desk/letters/<slug:key>/", masters.thread, name="masters_thread"),
]

urlpatterns = [path("c/<slug:campaign>/", include(campaign_patterns))]
