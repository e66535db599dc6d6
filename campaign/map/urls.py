from django.urls import path

from campaign.map import views

app_name = "map"
urlpatterns = [
    path("c/<slug:campaign>/map/board/", views.board, name="board"),
    path("c/<slug:campaign>/map/picture/", views.picture, name="picture"),
]
