"""Claiming unowned land with a win, and losing it if the win is struck out."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.locking import acting, require_under_way, touch, wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.invasions import claims, league, news
from campaign.invasions.models import Claim


def claim(seat: Membership, province: str, win: str) -> None:
    """`win` is the key of the battle that the page offered, so that two taps spend it once."""
    with acting(seat) as campaign:
        require_under_way(campaign)
        if seat.side is None:
            raise Refusal(_("Only a side's player can claim land."))
        review_claims(campaign)
        unspent = claims.unspent_wins(campaign).get(seat.side.pk, [])
        party = next((each for each in unspent if each.battle.key == win), None)
        if party is None:
            raise Refusal(_("That win gives no claim any more. A teammate may have used it."))
        land = claims.free_land(campaign, seat.side).filter(key=province).first()
        if land is None:
            raise Refusal(_("That province is taken, or out of your reach. Choose another."))
        land.owner = seat.side
        land.save(update_fields=["owner"])
        made = Claim.objects.create(side=seat.side, province=land, win=party, at=timezone.now())
        news.tell_claimed(made, by=seat)
        touch(campaign)
        wake(campaign)


def review_claims(campaign: Campaign) -> None:
    """Under the lock: a claim whose win is gone takes another win, or else gives its land back.

    Land that has since been invaded or lost cannot go back, so its claim waits for the next win.
    """
    for void in claims.unearned(campaign).select_related("side", "province"):
        held = league.open_provinces(campaign).filter(pk=void.province_id, owner=void.side)
        if unspent := claims.unspent_wins(campaign).get(void.side_id):
            void.win = unspent[0]
            void.save(update_fields=["win"])
        elif held.update(owner=None):
            template = gettext_noop("Freed %(place)s: the win that claimed it was struck out")
            audit.log_as_site(campaign, template, place=void.province)
            news.tell_freed(void)
            void.delete()
            touch(campaign)
