"""What friendlies earn."""

from django.db.models import Sum
from django.utils.translation import gettext as _

from campaign.core.models import Campaign, Turn
from campaign.core.rulesets import ruleset_of
from campaign.friendlies.models import Prize


def are_paid(campaign: Campaign) -> bool:
    return bool(campaign.friendly_coins) and ruleset_of(campaign).has_coins


def prizes_of(turn: Turn) -> dict[str, int]:
    """The coins that this turn's aftermath pays, by a side's key."""
    prizes = Prize.objects.filter(side__campaign=turn.campaign_id, turn_number=turn.number)
    return dict(prizes.order_by("side__key").values_list("side__key").annotate(Sum("coins")))


def terms_text(campaign: Campaign) -> str:
    if not are_paid(campaign):
        text = _("A friendly counts in its players' records.")
        return " ".join([text, ruleset_of(campaign).friendly_prize(campaign)]).strip()
    text = _(
        "A friendly counts in its players' records and, whoever wins, earns their sides coins "
        "when the turn closes. Coins for each: %(coins)s. Paid games for a side in a turn: "
        "%(limit)s."
    )
    return text % {"coins": campaign.friendly_coins, "limit": campaign.paid_friendlies}
