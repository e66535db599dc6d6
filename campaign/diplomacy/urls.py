from django.urls import include, path

from campaign.diplomacy.views import council

app_name = "diplomacy"

campaign_patterns = [
    path("letters/council/", council.council, name="council"),
    path("letters/council/news/", council.news, name="council_news"),
    path("letters/council/all/", council.minutes, name="minutes"),
]

urlpatterns = [path("c/<slug:campaign>/", include(campaign_patterns))]
