"""Finding a party someone who will play it. Runs under the lock."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.battles import news
from campaign.battles.actions.assigning import eligible_players, set_players
from campaign.battles.draw import SHORTEST_SILENCE, Draw
from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle, Party, Summons
from campaign.battles.summonses import falls_to_the_site, may_change_hands, site_steps_in_at
from campaign.core.fields import new_key
from campaign.core.locking import touch
from campaign.core.models import Campaign, Membership
from campaign.people.models import Invitation

Answer = Summons.Answer


def afresh(party: Party) -> Party:
    return Battle.objects.with_parties().get(pk=party.battle_id).party(party.key)


def review(campaign: Campaign, battles: Sequence[Battle], now: datetime) -> bool:
    """Replace the benched and the silent, and man the empty parties. Says if any changed."""
    changed = False
    for battle in filter(may_change_hands, battles):
        for party in battle.parties.all():
            changed |= _review_party(party, now)
    if campaign.answer_hours is not None:
        running = Summons.objects.running().filter(party__battle__campaign=campaign)
        running.exclude(party__battle__in=list(filter(may_change_hands, battles))).update(
            answer_by=None
        )
        for summons in running.filter(answer_by__lte=now).select_related("party", "seat"):
            _take_silence(summons)
            changed = True
    return changed


def next_review(campaign: Campaign, battles: Sequence[Battle], now: datetime) -> datetime | None:
    if campaign.answer_hours is None or not battles:
        return None
    running = Summons.objects.running().filter(party__battle__campaign=campaign)
    looks = [*running.values_list("answer_by", flat=True)]
    for battle in filter(may_change_hands, battles):
        looks += [site_steps_in_at(party) for party in battle.parties.all() if party.lacks_a_player]
    return min((at for at in looks if at and at > now), default=None)


def _review_party(party: Party, now: datetime) -> bool:
    if benched := [seat for seat in party.active_players if seat.is_benched]:
        for seat in benched:
            replace(afresh(party), seat)
        return True
    if party.lacks_a_player and falls_to_the_site(party) and not is_kept_for_a_newcomer(party):
        return draw_again(party) or _leave_to_the_site(party, now)
    return False


def is_kept_for_a_newcomer(party: Party) -> bool:
    return Invitation.objects.open().filter(seat__in=party.players.all()).exists()


def _take_silence(summons: Summons) -> None:
    summons.answer = Answer.SILENT
    summons.save()
    party, seat = afresh(summons.party), summons.seat
    if seat not in party.active_players:
        return
    if party.side is None:
        replace(party, seat)
    elif not draw_again(party, without=[seat], seen_after=seat.last_sign - SHORTEST_SILENCE):
        # His side has nobody else to ask, so the battle stays his until its own deadline.
        return
    news.tell_replaced(party, seat)


def replace(party: Party, seat: Membership) -> None:
    """Take a player off a party, which goes to another, or else to the site or the masters."""
    if draw_again(party, without=[seat]):
        return
    party.players.remove(seat)
    party.summonses.running().filter(seat=seat).delete()
    party = afresh(party)
    if not party.active_players:
        drop_arrangements(party)
        if not _leave_to_the_site(party, timezone.now()):
            news.ask_for_players(party.battle.campaign, [party.battle], new_key())
    touch(party.battle.campaign)


def draw_again(
    party: Party, without: Collection[Membership] = (), seen_after: datetime | None = None
) -> bool:
    """Draw one player in place of these, from those who have not turned the battle down.

    One who has fallen silent is left out unless he was `seen_after` that time.
    """
    party = afresh(party)
    battle = party.battle
    draw = Draw(battle.campaign, kind_of(battle).dice(battle), battle.due_at)
    refused = party.summonses.filter(answer__in=[Answer.PASSED, Answer.SILENT])
    barred = {*refused.values_list("seat", flat=True), *(seat.pk for seat in without)}
    if seen_after:
        barred |= draw.silent & {seat.pk for seat in draw.seats if seat.last_sign <= seen_after}
    allowed = set(eligible_players(party)) - set(party.active_players)
    draw.seats = [seat for seat in draw.seats if seat in allowed and seat.pk not in barred]
    kept = {each.key: each.active_players for each in party.opponents}
    drawn = draw.players(battle.subject, list(battle.parties.all()), kept, 1)[party.key]
    if drawn:
        staying = [seat for seat in party.active_players if seat not in without]
        set_players(party, [*staying, *drawn], must_answer=True)
        tell_opponents(party)
    return bool(drawn)


def _leave_to_the_site(party: Party, now: datetime) -> bool:
    party = afresh(party)
    at = site_steps_in_at(party)
    if at is None or at > now:
        return False
    party.players.clear()
    party.is_automated, party.agrees_to_meet, party.guest = True, False, ""
    party.save()
    party = afresh(party)
    touch(party.battle.campaign)
    news.tell_players(
        party.battle,
        party.opponents,
        f"site:{new_key()}",
        lambda: _("%(battle)s: your opponent has no player, so the site plays for him"),
    )
    return True


def drop_arrangements(party: Party) -> None:
    party.agrees_to_meet, party.guest = False, ""
    party.save(update_fields=["agrees_to_meet", "guest"])


def tell_opponents(party: Party) -> None:
    party = afresh(party)
    news.tell_players(
        party.battle,
        party.opponents,
        f"players:{new_key()}",
        lambda: _("%(battle)s: the other side's players have changed"),
    )
