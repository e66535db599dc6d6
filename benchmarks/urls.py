"""The site's routes, and the floor: the barest signed-in page, which is the unit of time."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign import urls


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    return HttpResponse("<!doctype html><title>Floor</title>")


urlpatterns = [path("floor/", floor), *urls.urlpatterns]
