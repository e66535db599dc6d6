"""Sign-in cards. Each has an account of its own, which has no password and plays one side."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.core import audit, registry
from campaign.core.automation import automated_sides
from campaign.core.fields import new_key
from campaign.core.forms import fingerprint
from campaign.core.locking import acting, require_not_ended, touch, wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.grid.actions.editing import live_reason
from campaign.grid.battles import field_of
from campaign.grid.models import Card, Squad


def issue(master: Membership, only: Squad | None = None) -> None:
    """Issue a card to one squad, or to all that people play. A squad keeps the card it has."""
    with acting(master, as_master=True) as campaign:
        require_not_ended(campaign)
        squads = campaign.squads.filter(is_gone=False, card=None).select_related("side")
        if only:
            squads = squads.filter(pk=only.pk)
        else:
            squads = squads.exclude(side__key__in=automated_sides(campaign))
        for squad in squads:
            _make_card(campaign, squad)
            template = gettext_noop("Issued a sign-in card to %(squad)s")
            audit.log(master, template, live_reason(), squad=squad)
        touch(campaign)


def _make_card(campaign: Campaign, squad: Squad) -> None:
    user = User.objects.create_user(f"card-{new_key()}", name=str(squad)[:80])
    seat = campaign.seats.create(user=user, side=squad.side)
    Card.objects.create(squad=squad, user=user, seat=seat)
    registry.seat_moved(seat)
    for battle in campaign.battles.of_the_war().open().with_parties():
        if squad.key in field_of(battle).squads:
            battle.party(squad.side.key).players.add(seat)


def revoke(master: Membership, squad: Squad, seen: str | None = None) -> None:
    """Revoke a squad's card, and with it the access of every phone that it has signed in."""
    with acting(master, as_master=True) as campaign:
        card = Card.objects.filter(squad=squad, squad__campaign=campaign).first()
        if card is None:
            return
        if seen is not None and seen != fingerprint(card.token):
            raise Refusal(_("The squad has been given a new card since, so nothing was revoked."))
        if _is_only_a_card(card):
            User.objects.filter(pk=card.user_id).update(is_active=False)
        seats = list(campaign.seats.active().filter(user=card.user_id))
        card.delete()
        for seat in seats:
            # With a side it would be listed as empty, and wait for a replacement.
            seat.left_at, seat.side = timezone.now(), None
            seat.save(update_fields=["left_at", "side"])
            registry.seat_moved(seat)
        template = gettext_noop("Revoked the sign-in card of %(squad)s")
        audit.log(master, template, live_reason(), squad=squad)
        touch(campaign)
        wake(campaign)


def valid_card(token: str) -> Card | None:
    cards = Card.objects.filter(token=token).select_related("user", "seat", "squad__campaign")
    card = cards.first()
    return card if card and is_valid(card) else None


def is_valid(card: Card) -> bool:
    seat = card.seat
    is_seated = (seat.user_id, seat.side_id, seat.role, seat.left_at) == (
        card.user_id,
        card.squad.side_id,
        Membership.Role.PLAYER,
        None,
    )
    return is_seated and card.user.is_active and _is_only_a_card(card)


def _is_only_a_card(card: Card) -> bool:
    """A card must not open an account that somebody has since made his own."""
    user = card.user
    elsewhere = user.seats.filter(left_at=None).exclude(pk=card.seat_id)
    is_owned = user.has_usable_password() or user.email or user.is_staff or user.is_superuser
    return not (is_owned or elsewhere.exists())
