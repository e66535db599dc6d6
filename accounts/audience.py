"""Who a route is for. Every view declares it, and a test holds each route to its word."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_required
from django.http import HttpResponseBase

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class Audience(StrEnum):
    ANYONE = auto()
    SIGNED_IN = auto()
    TOKEN = auto()  # whoever holds a secret link
    OWNER = auto()  # the site's owner: a superuser
    MEMBER = auto()
    PLAYER = auto()
    SIDE = auto()  # the players of the one side that the object belongs to
    MASTER = auto()


def declare(audience: Audience) -> Callable[[View], View]:
    """Label a view with its audience. The label checks nothing: the view or its guard must."""

    def label(view: View) -> View:
        labelled: Any = view
        labelled.audience = audience
        return view

    return label


for_anyone = declare(Audience.ANYONE)
for_token = declare(Audience.TOKEN)


def for_signed_in(view: View) -> View:
    return declare(Audience.SIGNED_IN)(login_required(view))
