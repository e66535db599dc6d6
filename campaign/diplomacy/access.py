"""Who may know of which letter. Every page, count and list starts from one of these."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from campaign.core.access import impartial
from campaign.core.models import Membership, Side
from campaign.core.queries import built_once
from campaign.diplomacy.models import Letter, Receipt, Thread

Kind, Status = Thread.Kind, Letter.Status

FROM_A_SIDE_IN_PRIVATE = Q(thread__kind=Kind.PRIVATE, sender__isnull=False)
DELIVERED = Q(status=Status.DELIVERED)


@dataclass(frozen=True)
class Reader:
    """A seat in one capacity. A master who plays reads his side's letters as a player."""

    seat: Membership
    as_master: bool = False

    @property
    def side(self) -> Side | None:
        return None if self.as_master else self.seat.side

    def letters(self) -> QuerySet[Letter]:
        if self.as_master:
            return _overseen_by(self.seat)
        return _known_to(self.seat.campaign_id, self.seat.side_id or 0)

    def shown(self) -> QuerySet[Letter]:
        """The reader's letters by `known_at`: an addressee is not told when one was written."""
        known_at: F | Case = F("written_at")
        if not self.as_master:
            own = When(sender__pk=self.seat.side_id or 0, then="written_at")
            known_at = Case(own, default="delivered_at")
        letters = self.letters().annotate(known_at=known_at).order_by("known_at", "pk")
        return letters.select_related("thread", "sender", "author").prefetch_related(
            "thread__sides"
        )

    def unread(self) -> QuerySet[Letter]:
        """What has been delivered to him. A master's are the sides' private letters."""
        seat, user_id = self.seat, self.seat.user_id or 0
        if self.as_master:
            return self.letters().filter(FROM_A_SIDE_IN_PRIVATE, DELIVERED, new_to(user_id))
        return _unread_by(seat.campaign_id, seat.side_id or 0, user_id)

    def wrote(self, letter: Letter) -> bool:
        """Whether it was sent in the name in which he reads."""
        if self.as_master:
            return letter.sender_id is None
        return letter.sender_id is not None and letter.sender_id == self.seat.side_id

    def url_of(self, thread: Thread) -> str:
        route = "diplomacy:masters_thread" if self.as_master else "diplomacy:thread"
        return self.seat.campaign.url(route, thread.key)


def _known_to(campaign_id: int, side_id: int) -> QuerySet[Letter]:
    """The letters that a side knows of. With 0 for the side, only the announcements."""
    received = _involving(side_id) & DELIVERED
    known = Q(thread__kind=Kind.ANNOUNCEMENT) | Q(sender=side_id) | received
    return Letter.objects.filter(known, thread__campaign=campaign_id)


@built_once
def _unread_by(campaign_id: int, side_id: int, user_id: int) -> QuerySet[Letter]:
    addressed = Q(thread__kind=Kind.ANNOUNCEMENT) | Q(thread__sides=side_id)
    new = DELIVERED & ~Q(sender=side_id) & new_to(user_id)
    return Letter.objects.filter(addressed, new, thread__campaign=campaign_id)


def new_to(user_id: int) -> Q:
    """A filter for the letters that this user has neither written nor opened."""
    receipts = Receipt.objects.filter(letter=OuterRef("pk"), user=user_id)
    return ~Q(author=user_id) & Q(~Exists(receipts))


def _overseen_by(master: Membership) -> QuerySet[Letter]:
    """Every letter but those of the master's own side that another master can relay."""
    letters = Letter.objects.filter(thread__campaign=master.campaign_id)
    if master.side_id is None:
        return letters
    masters = Membership.objects.masters().filter(campaign=master.campaign_id)
    anothers = _involving(master.side_id) & ~DELIVERED
    sides = set(masters.values_list("side", flat=True))
    if None not in sides:
        everyone_has_a_stake = Q()
        for side_id in sides:
            everyone_has_a_stake &= _involving(side_id)
        anothers &= ~everyone_has_a_stake
    return letters.exclude(anothers)


def relayers_of(letter: Letter, masters: Iterable[Membership]) -> list[Membership]:
    involved = {side.pk for side in letter.thread.sides.all()}
    return impartial(masters, has_stake=lambda master: master.side_id in involved)


def _involving(side_id: int) -> Q:
    return Q(thread__in=Thread.sides.through.objects.filter(side=side_id).values("thread"))


def has_post(master: Membership) -> bool:
    """Whether any letter waits for the relay or is unread by this master."""
    return _post_for(master.campaign_id, master.user_id or 0).exists()


@built_once
def _post_for(campaign_id: int, user_id: int) -> QuerySet[Letter]:
    unread = FROM_A_SIDE_IN_PRIVATE & DELIVERED & new_to(user_id)
    return Letter.objects.filter(Q(status=Status.WAITING) | unread, thread__campaign=campaign_id)


def waiting_for(master: Membership) -> QuerySet[Letter]:
    return Reader(master, as_master=True).shown().filter(status=Status.WAITING)
