from django.urls import path

from campaign.core import views

app_name = "core"
urlpatterns = [path("c/<slug:campaign>/pulse/", views.pulse, name="pulse")]
