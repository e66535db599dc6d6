"""Giving a side's armies or squads to its players."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.fields import new_key
from campaign.core.forms import stale_text
from campaign.core.locking import acting, require_under_way, touch, wake
from campaign.core.models import MASTERS, Membership, Side, Turn
from campaign.core.refusals import Refusal
from campaign.core.rulesets import Command, turn_ruleset_of
from campaign.orders import news
from campaign.orders.actions import may_order
from campaign.orders.models import Sheet


def commands_of(side: Side) -> list[Command]:
    return list(turn_ruleset_of(side.campaign).commands([side]))


def appoint(seat: Membership, side: Side, wanted: Mapping[str, Membership | None]) -> None:
    """`wanted` is by the key of the army or squad. Any of the side's players may deal them out."""
    with acting(seat) as campaign:
        require_under_way(campaign)
        if side.campaign_id != campaign.pk or not may_order(seat, side.key):
            raise Refusal(_("These troops are not yours to order."))
        commands = {command.key: command for command in commands_of(side)}
        players = {None, *campaign.seats.active().filter(side=side)}
        if not (wanted.keys() <= commands.keys() and set(wanted.values()) <= players):
            raise Refusal(stale_text())
        changed = {k: to for k, to in wanted.items() if commands[k].commander != (to and to.pk)}
        if not changed:
            return
        for key, commander in changed.items():
            turn_ruleset_of(campaign).give_command(campaign, key, commander)
        appointed = [commander for commander in changed.values() if commander]
        sheets = Sheet.objects.filter(turn=campaign.turn, turn__phase=Turn.Phase.ORDERS, side=side)
        for sheet in sheets:
            sheet.ready_seats.remove(*appointed)  # he has not looked at his new troops yet
        sheets.update(revision=new_key())
        if seat.audience == MASTERS:
            audit.log(seat, gettext_noop("Changed the commanders of %(side)s"), side=side)
        for commander in dict.fromkeys(appointed):
            if commander != seat:
                names = [commands[key].name for key, to in changed.items() if to == commander]
                news.tell_appointed(campaign, commander, names)
        touch(campaign)
        wake(campaign)
