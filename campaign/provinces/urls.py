from django.urls import path

from campaign.provinces.battles.views import wounded

app_name = "provinces"
urlpatterns = [
    path("c/<slug:campaign>/battles/<slug:battle_key>/ruling/wounded/", wounded, name="wounded"),
]
