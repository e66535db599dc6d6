"""Puts the demo on a site, once for each language."""

from collections.abc import Callable

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import pgettext

from accounts.models import User
from campaign.core.models import Campaign
from campaign.notifications.actions.choosing import mark_read
from campaign.notifications.models import Notification
from campaign.setup import starting_points
from campaign.setup.demo import people

# It is given the master, the player and the language of the names.
CreateDemo = Callable[[User, User, str], Campaign]

DEMOS: dict[str, CreateDemo] = {}


def register(starting_point: str, create_demo: CreateDemo) -> None:
    DEMOS[starting_point] = create_demo


def main_key(language: str) -> str:
    """The key of the campaign to which a newcomer is sent. Exactly one demo takes it."""
    return f"demo-{language}"


def installed() -> dict[str, Campaign]:
    """The main demo campaigns, by language."""
    languages = {main_key(code): code for code, _ in settings.LANGUAGES}
    wars = Campaign.objects.filter(key__in=languages).order_by("pk")
    return {languages[war.key]: war for war in wars}


def first_holder(war: Campaign, role: str) -> User | None:
    seat = war.seats.active().filter(role=role).first()
    return seat.user if seat else None


@transaction.atomic
def install(language: str) -> Campaign:
    with translation.override(language):
        master = people.account("master", pgettext("demo account", "Demo master"), language)
        player = people.account("player", pgettext("demo account", "Demo player"), language)
        # In reverse, since lists of campaigns begin with the newest.
        keys = [key for key in reversed(starting_points.by_key()) if key in DEMOS]
        campaigns = [DEMOS[key](master, player, language) for key in keys]
    Campaign.objects.filter(pk__in=[campaign.pk for campaign in campaigns]).update(
        publicity=Campaign.Publicity.DELAYED, map_delay=2, has_public_page=True
    )
    # The bell should ring for what the newcomer does, not for the turns played before he came.
    mark_read(Notification.objects.filter(seat__campaign__in=campaigns))
    return installed()[language]
