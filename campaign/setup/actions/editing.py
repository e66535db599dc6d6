"""Every change of the set-up takes the lock, refuses a stale form and ends in `edited`.

Once the campaign has started, it also needs a reason and is logged.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaign.core import audit
from campaign.core.editing import edited
from campaign.core.forms import stale_text
from campaign.core.locking import acting, require_not_ended
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.core.rulesets import ruleset_of
from campaign.setup.fingerprints import Fingerprint
from campaign.setup.losses import Losses, Piece


@dataclass(frozen=True)
class Edit:
    """Who changes something and why. `changes` words it for the log.

    `consent` names the losses that he was shown and has agreed to.
    """

    master: Membership
    reason: str = ""
    seen: str = ""
    changes: str = ""
    consent: str = ""

    def log(self, campaign: Campaign, template: str, **params: object) -> None:
        if not campaign.is_in_setup:
            audit.log(self.master, template, self.reason, **{"changes": self.changes, **params})


@contextmanager
def changing(edit: Edit, fingerprint: Fingerprint | None = None) -> Iterator[Campaign]:
    with acting(edit.master, as_master=True) as campaign:
        require_not_ended(campaign)
        if not campaign.is_in_setup:
            audit.require_reason(edit.reason)
        if fingerprint and fingerprint(campaign) != edit.seen:
            raise Refusal(stale_text())
        check = ruleset_of(campaign).edit_check(campaign)
        yield campaign
        check()
        edited(campaign)


@contextmanager
def asking_first(
    edit: Edit, campaign: Campaign, *listings: Callable[[Campaign], Iterable[Piece]]
) -> Iterator[None]:
    """Roll back a change that destroys any listed piece, unless the master has agreed.

    The pieces are listed before and after the change, so he is asked about exactly what goes.
    """
    before = [piece for listing in listings for piece in listing(campaign)]
    yield
    left = {piece.identity for listing in listings for piece in listing(campaign)}
    Losses(piece for piece in before if piece.identity not in left).require(edit.consent)


def require_setup(campaign: Campaign) -> None:
    if not campaign.is_in_setup:
        raise Refusal(_("This can be done only before the campaign starts."))


def change_text(label: object, old: object, new: object, names: Mapping[Any, Any]) -> str:
    """One change, for the log. `names` words the values that are choices."""
    words = {str(value): str(name) for value, name in names.items()}

    def shown(value: object) -> str:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, list | tuple):
            return ", ".join(map(shown, value)) or "—"
        return "—" if value in (None, "") else words.get(str(value), str(value))

    return f"{label}: {shown(old)} → {shown(new)}"
