from datetime import UTC, datetime

from django.utils.translation import gettext as _

from campaign.core import registry
from campaign.core.models import Campaign, LogEntry, Membership
from campaign.core.refusals import Refusal


def log(master: Membership, template: str, reason: str = "", **params: object) -> None:
    """Record a master's act. `template` is a `gettext_noop` text with `%(name)s` slots."""
    LogEntry.objects.create(
        campaign_id=master.campaign_id,
        actor_id=master.user_id,
        template=template,
        params={name: str(value) for name, value in params.items()},
        reason=reason,
    )


def log_as_site(campaign: Campaign, template: str, **params: object) -> None:
    """Record what the site has done in a master's place."""
    words = {name: str(value) for name, value in params.items()}
    campaign.log.create(is_sites=True, template=template, params=words)


def told(entry: LogEntry) -> str:
    """An entry as its reader is shown it. What is stored never changes."""
    text = str(entry)
    for reword in registry.rewordings:
        text = reword(text)
    return text


def moment(time: datetime) -> str:
    """A time for the log, which has readers in every language and zone."""
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise Refusal(_("Give a reason. It goes into the campaign's log."))
