from django.urls import path

from campaign.manual import views

app_name = "manual"
urlpatterns = [path("manual/<path:name>/", views.page, name="page")]
