from django.urls import include, path

from campaign.gazette.views import masters, members, public

app_name = "gazette"

member_patterns = [
    path("", members.issue, name="front"),
    path("map.svg", members.map_file, name="latest_map"),
    path("<int:number>/", members.issue, name="issue"),
    path("<int:number>/map.svg", members.map_file, name="map"),
    path("<int:number>/words/", masters.words, name="words"),
    path("story/", members.story, name="story"),
    path("photographs/<slug:file_key>/", members.photograph, name="photograph"),
    path("standings/", members.standings, name="standings"),
    path("players/<slug:person_key>/", members.player, name="player"),
    path("awards/new/", masters.award, name="award"),
    path("awards/<slug:honour_key>/withdraw/", masters.withdraw, name="withdraw"),
    path("settings/", masters.settings, name="settings"),
]

# These addresses leave the site, so they must keep working.
public_patterns = [
    path("", public.issue, name="public_front"),
    path("map.svg", public.map_file, name="public_latest_map"),
    path("preview.png", public.preview, name="public_latest_preview"),
    path("feed.atom", public.feed, name="public_feed"),
    path("<int:number>/", public.issue, name="public_issue"),
    path("<int:number>/map.svg", public.map_file, name="public_map"),
    path("<int:number>/preview.png", public.preview, name="public_preview"),
    path("photographs/<slug:file_key>/", public.photograph, name="public_photograph"),
]

urlpatterns = [
    path("c/<slug:campaign>/gazette/", include(member_patterns)),
    path("p/<slug:campaign>/", include(public_patterns)),
    path("accounts/battles/", members.my_battles, name="my_battles"),
]
