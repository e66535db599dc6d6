from django.urls import path

from campaign.orders import views

app_name = "orders"

# A side's key comes from a scenario and may hold a slash, so it goes last.
urlpatterns = [
    path("c/<slug:campaign>/commanders/<path:side_key>/", views.commanders, name="commanders"),
]
