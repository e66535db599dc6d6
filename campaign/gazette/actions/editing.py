"""The masters' part in the gazette: what the public learns, and their own words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.locking import acting, wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.gazette import issues, news

SETTINGS = ("publicity", "map_delay", "has_public_page", "how_to_join")
_LOGGED = {
    "nothing": gettext_noop("Let the public learn nothing"),
    "results": gettext_noop("Let the public learn results, without places or strengths"),
    "delayed": gettext_noop("Let the public see an old map (delay in turns: %(delay)s)"),
    "all": gettext_noop("Let the public learn everything"),
}


def set_publicity(
    master: Membership, publicity: str, map_delay: int, has_public_page: bool, how_to_join: str
) -> None:
    """Also in an archived campaign, whose page must not be stuck open."""
    with acting(master, as_master=True, even_archived=True) as campaign:
        is_other_delay = publicity == Campaign.Publicity.DELAYED and campaign.map_delay != map_delay
        changes_publicity = campaign.publicity != publicity or is_other_delay
        changes_page = campaign.has_public_page != has_public_page
        campaign.publicity, campaign.map_delay = publicity, map_delay
        campaign.has_public_page, campaign.how_to_join = has_public_page, how_to_join
        campaign.save(update_fields=SETTINGS)
        if changes_publicity:
            audit.log(master, _LOGGED[publicity], delay=map_delay)
        if changes_page and has_public_page:
            audit.log(master, gettext_noop("Opened the campaign's public page"))
        elif changes_page:
            audit.log(master, gettext_noop("Closed the campaign's public page"))
        if changes_publicity or changes_page:
            news.tell_publicity(campaign, master)


def write_words(master: Membership, number: int, headline: str, words: str) -> None:
    with acting(master, as_master=True) as campaign:
        issue = issues.numbered(campaign, number)
        if issue is None:
            raise Refusal(_("There is no such issue any more."))
        if issue.pk is None:
            issue.out_at = None  # only `publishing` brings a row out
            issue.save()
        campaign.issues.filter(pk=issue.pk).update(headline=headline, words=words)
        wake(campaign)
