"""Puts the demo on a site, once for each language."""

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import pgettext

from accounts.models import User
from campaign.core.models import Campaign, Membership
from campaign.notifications.actions.choosing import mark_read
from campaign.notifications.models import Notification
from campaign.setup.demo import grid, invasion, people, provinces

Role = Membership.Role

OTHER_DEMOS = (grid.create_demo, invasion.create_demo)


def installed() -> dict[str, Campaign]:
    """The demo's province wars, by language."""
    languages = {provinces.key_for(code): code for code, _ in settings.LANGUAGES}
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
        others = [create_demo(master, player, language) for create_demo in OTHER_DEMOS]
        # Last, since lists of campaigns begin with the newest.
        war = provinces.create_demo(master, player, language)
    # The bell should ring for what the newcomer does, not for the turns played before he came.
    mark_read(Notification.objects.filter(seat__campaign__in=[war, *others]))
    return war
