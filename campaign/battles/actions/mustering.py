"""Attaching army lists to battles, and keeping them to use again."""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.battles import army_lists
from campaign.battles.actions.attaching import sent_by
from campaign.battles.kinds import place_known_to
from campaign.battles.models import ArmyList, Battle, KeptList
from campaign.core import audit
from campaign.core.forms import fingerprint, stale_text
from campaign.core.locking import acting
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.readers.lists.values import Reading


def send(
    seat: Membership, battle: Battle, reading: Reading, keep: bool = False, seen: str | None = None
) -> ArmyList:
    """Replace his own list, and any left by someone who no longer plays for the party."""
    with acting(seat) as campaign:
        battle = campaign.battles.with_parties().get(pk=battle.pk)
        party = battle.party_played_by(seat)
        if party is None or not army_lists.may_send(seat, battle):
            raise Refusal(_("This battle takes no more lists from you."))
        if seen is not None and seen != fingerprint_of(seat, battle):
            raise Refusal(stale_text())
        if keep and seat.user:
            keep_list(seat.user, reading)
        lists = ArmyList.objects.filter(party__battle=battle)
        is_late = lists.filter(is_shown=True).exists()
        teammates = [each for each in party.active_players if each != seat]
        party.army_lists.exclude(sender__in=teammates).delete()
        sent = party.army_lists.create(
            sender=seat, user=seat.user, is_late=is_late, **asdict(reading)
        )
        if set(lists.values_list("party", flat=True)) == {p.pk for p in battle.parties.all()}:
            lists.update(is_shown=True)
        return sent


def fingerprint_of(seat: Membership, battle: Battle) -> str:
    """Stands for the list that he would replace."""
    his = ArmyList.objects.filter(party__battle=battle, sender=seat)
    return fingerprint(*his.values_list("key", flat=True))


def withdraw(seat: Membership, army_list: ArmyList) -> None:
    with acting(seat) as campaign:
        found = ArmyList.objects.filter(pk=army_list.pk).select_related("party").first()
        if found is None:
            return
        battle = campaign.battles.with_parties().get(pk=found.party.battle_id)
        if not army_lists.may_withdraw(seat, battle, found):
            raise Refusal(_("This list has been shown, so it can no longer be taken back."))
        if found.is_shown or battle.party_played_by(seat) != found.party:
            template = gettext_noop("Removed the army list of %(side)s at %(place)s")
            audit.log(seat, template, side=found.party, place=battle.place)
        found.delete()


@transaction.atomic
def keep_list(user: User, reading: Reading) -> KeptList:
    """Keeping the very same list again adds nothing."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    kept = list(user.kept_lists.all())
    if same := next((each for each in kept if each.reading == reading), None):
        return same
    if len(kept) >= army_lists.LISTS_KEPT:
        text = _("You can keep %(limit)s lists. Remove one under “My army lists” in your profile.")
        raise Refusal(text % {"limit": army_lists.LISTS_KEPT})
    return user.kept_lists.create(**asdict(reading))


def forget_list(user: User, key: str) -> None:
    """Battles hold their own copies, which stay."""
    user.kept_lists.filter(key=key).delete()


def personal_data(user: User) -> dict[str, Any]:
    sent = ArmyList.objects.filter(sent_by(user)).select_related("party__battle")
    return {
        "army_lists": [
            asdict(each.reading) | {"battle": place_known_to(each.party)} for each in sent
        ],
        "kept_lists": [asdict(each.reading) for each in user.kept_lists.all()],
    }


def erase_lists(user: User) -> None:
    ArmyList.objects.filter(sent_by(user)).delete()
