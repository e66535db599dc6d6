"""What a change of the set-up would destroy of the master's own work, and his consent to it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.core.forms import fingerprint
from campaign.core.refusals import Refusal

DECLINED = "no"


@dataclass(frozen=True)
class Piece:
    """A thing in the set-up. It is lost once nothing has its `identity`.

    A piece that `is_ready_made` can be made again, so it goes without a question.
    """

    heading: str
    name: str
    identity: Hashable
    is_ready_made: bool = False
    is_on_map: bool = False


class Losses:
    def __init__(self, pieces: Iterable[Piece]) -> None:
        own = [piece for piece in pieces if not piece.is_ready_made]
        names = defaultdict(list)
        for piece in own:
            names[piece.heading].append(piece.name)
        self.groups = list(names.items())
        # Consent to this list is no consent to another.
        self.consent = fingerprint(*sorted(repr(piece.identity) for piece in own))

    def require(self, consent: str) -> None:
        if consent == DECLINED:
            raise Refusal(_("Nothing was changed."))
        if self.groups and consent != self.consent:
            raise Unconfirmed(self)


class Unconfirmed(Exception):
    """An act was rolled back until its master has seen its losses. `views.shared` asks him."""

    def __init__(self, losses: Losses) -> None:
        self.losses = losses
