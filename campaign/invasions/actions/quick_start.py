"""Starting a campaign of one invasion, with two sides and no map, without the wizard."""

from typing import Any

from django.db import transaction

from accounts.models import User
from campaign.core.models import Membership
from campaign.core.rulesets import ruleset_of
from campaign.invasions.actions import opening
from campaign.invasions.house_rules import HouseRules
from campaign.invasions.league import RULESET
from campaign.invasions.models import Invasion
from campaign.invasions.ruleset import two_sides
from campaign.people.actions import inviting
from campaign.rules import codec
from campaign.rules.invasion import Role
from campaign.setup.actions.creating import found
from campaign.turns.actions import mastering


@transaction.atomic
def start_invasion(
    user: User,
    *,
    invader: str,
    defender: str,
    place: str,
    terrain: str,
    plays: str,
    is_public: bool,
) -> Invasion:
    campaign = found(user, f"{invader} – {defender}", RULESET)
    ruleset_of(campaign).load(campaign, {"ruleset": RULESET})
    campaign.rules = codec.dump(HouseRules(is_public=is_public))
    campaign.masters_may_play = bool(plays)
    campaign.save()
    sides: dict[str, Any] = dict(zip(Role, two_sides(campaign, invader, defender), strict=True))
    campaign.seats.update(side=sides.get(plays))
    master = campaign.seats.get()
    mastering.start(master)
    for side in sides.values():
        if side != master.side:
            inviting.invite(master, Membership.Role.PLAYER, side)
    return opening.open_invasion(master, sides[Role.INVADER], sides[Role.DEFENDER], place, terrain)
