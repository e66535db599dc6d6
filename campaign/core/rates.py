"""How often one person may do what is costly for the site."""

from django.core.cache import cache
from django.utils.translation import gettext as _

from campaign.core.refusals import Refusal

UPLOADS_AN_HOUR = 30
_HOUR = 60 * 60


def count_upload(user_id: int | None) -> None:
    """Count an upload of any kind against its sender's hour. Call it outside a transaction."""
    counter = f"uploads.{user_id}"
    try:
        count = cache.incr(counter)
    except ValueError:
        cache.set(counter, count := 1, timeout=_HOUR)
    if count > UPLOADS_AN_HOUR:
        text = _("You may upload %(rate)s files an hour. Try again later.")
        raise Refusal(text % {"rate": UPLOADS_AN_HOUR})
