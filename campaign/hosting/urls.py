from django.urls import path

from campaign.hosting import views

app_name = "hosting"
urlpatterns = [path("healthz", views.healthz, name="healthz")]
