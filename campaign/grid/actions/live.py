"""What only a live event needs."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_noop

from campaign.battles.actions import progress
from campaign.battles.actions.ruling import ruling
from campaign.battles.models import Battle
from campaign.core import audit
from campaign.core.locking import acting
from campaign.core.models import Membership
from campaign.grid.actions.editing import live_reason


def enter_result(master: Membership, battle: Battle, seen: str, report: Any) -> None:
    """The master saw the battle, so his report stands with nobody asked to confirm it."""
    with ruling(master, battle, seen) as battle:
        first = battle.parties.all()[0]
        progress.store_report(first, report, first.story, master)
        for party in battle.parties.all():
            party.has_confirmed = False
            party.save()
        battle.whole_at = timezone.now()
        progress.settle(battle, Battle.SettledBy.MASTER)
        template = gettext_noop("Entered the result of the battle in cell %(cell)s")
        audit.log(master, template, live_reason(), cell=battle.place)


def turn_mail_off(master: Membership) -> None:
    with acting(master, as_master=True) as campaign:
        campaign.sends_mail = False
        campaign.save(update_fields=["sends_mail"])
        audit.log(master, gettext_noop("Turned mail off"), live_reason())
