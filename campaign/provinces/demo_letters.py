"""What the demo's other sides have written to the newcomer, and the offer that waits for him."""

from django.utils.translation import gettext as _

from campaign.core.locking import locked
from campaign.core.models import Membership
from campaign.diplomacy.actions import offering, writing
from campaign.diplomacy.models import PactKind

TURNS_OFFERED = 5


def write_letters(seat: Membership) -> None:
    """The last of the other sides boasts, and the first one offers an alliance."""
    own = writing.side_of(seat)
    with locked(seat.campaign_id) as campaign:
        others = list(campaign.sides.filter(is_out=False).exclude(pk=own.pk))
        friend, foe = others[0], others[-1]
        threat = writing.write_as_site(
            foe,
            own,
            _("Your harvest"),
            _("Your barns are full and your walls are low. Send us coins, or we shall fetch them."),
        )
        retort = _("Come and fetch them. Bring carts: you will need them for your wounded.")
        writing.add_stock_letter(campaign, threat.thread, own, seat, retort)
        writing.add_stock_letter(campaign, threat.thread, foe, None, _("We shall remember this."))
        offering.offer_as_site(
            friend,
            own,
            PactKind.ALLIANCE,
            TURNS_OFFERED,
            _("We both have enemies enough. Open your roads to us, and our scouts will be yours."),
        )
