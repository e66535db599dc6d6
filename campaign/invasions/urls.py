from django.urls import URLPattern

app_name = "invasions"
urlpatterns: list[URLPattern] = []
