from django.urls import path

from campaign.people.views import roster

app_name = "people"
urlpatterns = [path("c/<slug:campaign>/people/", roster.people, name="list")]
