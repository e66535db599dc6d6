"""Who reads what players write, as the masters have set it."""

from django.utils.translation import gettext as _

from campaign.core.models import Campaign


def readers_text(campaign: Campaign) -> str:
    """Who will read a battle's story."""
    if campaign.publicity == Campaign.Publicity.NOTHING and not campaign.has_ended:
        if campaign.has_public_page:
            return _(
                "Stories are read by the battle's sides and the masters, "
                "and at the end by anyone on the web."
            )
        return _(
            "Stories are read by the battle's sides and the masters, "
            "and at the end by the whole campaign."
        )
    if campaign.has_public_page:
        return _("Stories go into the gazette, which your enemies and anyone on the web can read.")
    return _("Stories go into the gazette, which the whole campaign reads, your enemies too.")
