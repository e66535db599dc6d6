"""What people do to bring a friendly about, or to end one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.battles.actions import playing, progress
from campaign.battles.models import Battle
from campaign.battles.news import tell_players
from campaign.battles.rights import may_rule
from campaign.core import audit
from campaign.core.locking import acting, require_under_way, touch, wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.friendlies import news
from campaign.friendlies.actions import paying
from campaign.friendlies.models import Friendly
from campaign.friendlies.pairing import players_of
from campaign.friendlies.rounds import a_week_on, round_of
from campaign.friendlies.values import Briefing, Role, Score
from campaign.rules import codec

Status = Friendly.Status

# So that nobody can fill the club's inboxes.
MOST_OPEN = 5


@contextmanager
def _arranging(seat: Membership) -> Iterator[Campaign]:
    with acting(seat) as campaign:
        require_under_way(campaign)
        yield campaign
        touch(campaign)
        wake(campaign)


def challenge(seat: Membership, opponent: Membership) -> Friendly:
    """A challenge to someone who has already proposed a game accepts it."""
    with _arranging(seat) as campaign:
        friendly = _between(campaign, seat, opponent)
        if friendly.status != Status.PROPOSED or friendly.answer_of(seat):
            raise Refusal(_("You already have a friendly with %(person)s.") % {"person": opponent})
        _agree(friendly, seat)
        return friendly


def record(
    seat: Membership, opponent: Membership, outcome: Literal["won", "drew", "lost"], story: str = ""
) -> Battle:
    """Report a game that has been played. It is the one that the two had open, if any."""
    with _arranging(seat) as campaign:
        friendly = _between(campaign, seat, opponent)
        battle = friendly.battle or _open_battle(friendly)
        if battle.has_reports:
            text = _("Your last game with %(person)s is not confirmed yet. Settle that one first.")
            raise Refusal(text % {"person": opponent})
        winner = {"won": seat, "lost": opponent}.get(outcome)
        score = Score(_role_of(friendly, winner) if winner else None)
        playing.report(seat, battle, codec.dump(score), story, battle.revision)
        battle.refresh_from_db()
        return battle


def _role_of(friendly: Friendly, seat: Membership) -> Role:
    return "host" if seat.pk == friendly.host_id else "guest"


def _between(campaign: Campaign, seat: Membership, opponent: Membership) -> Friendly:
    """The friendly that these two have open, or else a new one that nobody has answered."""
    _require_players(campaign, seat, opponent)
    live = Friendly.objects.live_in(campaign).with_people()
    if found := live.of(seat).of(opponent).first():
        return found
    if live.filter(host=seat, is_offer=False).count() >= MOST_OPEN:
        raise Refusal(_("You have too many open friendlies. Play one, or call one off."))
    now = timezone.now()
    made = campaign.friendlies.create(
        round=round_of(campaign, now),
        host=seat,
        guest=opponent,
        proposed_at=now,
        lapses_at=a_week_on(campaign, now),
    )
    return live.get(pk=made.pk)


def _require_players(campaign: Campaign, seat: Membership, opponent: Membership) -> None:
    if not campaign.has_friendlies:
        raise Refusal(_("This campaign has no friendlies."))
    if seat == opponent:
        raise Refusal(_("Choose another player as your opponent."))
    players = set(players_of(campaign))
    for each in (seat, opponent):
        if each not in players:
            raise Refusal(_("%(person)s cannot take part in this battle.") % {"person": each})


def accept(seat: Membership, friendly: Friendly) -> Friendly:
    with _arranging(seat) as campaign:
        friendly = _own(campaign, seat, friendly)
        if friendly.status == Status.OFF:
            raise Refusal(_("This friendly is off."))
        if friendly.status == Status.PROPOSED and not friendly.answer_of(seat):
            _require_players(campaign, seat, friendly.opponent_of(seat))
            _agree(friendly, seat)
        return friendly


def decline(seat: Membership, friendly: Friendly) -> None:
    """Say no to a proposal, withdraw one, or call off a game that has no report."""
    with _arranging(seat) as campaign:
        friendly = _own(campaign, seat, friendly)
        if friendly.status == Status.OFF:
            return
        if friendly.battle and friendly.battle.has_reports:
            raise Refusal(_("This battle has been played already."))
        other = friendly.opponent_of(seat)
        if not friendly.is_offer or friendly.answer_of(other):
            news.tell_off(friendly, other)
        _note_answer(friendly, seat, agrees=False)
        call_off(friendly)


def strike_out(master: Membership, friendly: Friendly, reason: str) -> None:
    """Take a settled friendly out of the records, and its coins back."""
    with acting(master, as_master=True) as campaign:
        require_under_way(campaign)
        battle = campaign.battles.counted().with_parties().filter(friendly=friendly).first()
        if battle is None:
            raise Refusal(_("This friendly has no result to strike out."))
        if not may_rule(master, battle):
            raise Refusal(_("You have a stake in this battle, so another master rules on it."))
        paying.take_back(campaign, friendly)
        progress.finish(battle, Battle.Status.CANCELLED)
        tell_players(battle, battle.parties.all(), "struck", lambda: _("%(battle)s is struck out"))
        audit.log(master, gettext_noop("Struck out the friendly %(game)s"), reason, game=friendly)
        wake(campaign)  # a league takes back the land that the game claimed


def call_off(friendly: Friendly) -> None:
    """Runs under the lock."""
    friendly.status = Status.OFF
    friendly.save()
    friendly.campaign.battles.open().filter(friendly=friendly).cancel()


def _own(campaign: Campaign, seat: Membership, friendly: Friendly) -> Friendly:
    found = campaign.friendlies.of(seat).with_people().filter(pk=friendly.pk).first()
    if found is None:
        raise Refusal(_("You do not play this battle."))
    return found


def _note_answer(friendly: Friendly, seat: Membership, *, agrees: bool) -> None:
    setattr(friendly, f"{_role_of(friendly, seat)}_agrees", agrees)


def _agree(friendly: Friendly, seat: Membership) -> None:
    _note_answer(friendly, seat, agrees=True)
    other = friendly.opponent_of(seat)
    if friendly.answer_of(other):
        news.tell_agreed(friendly, _open_battle(friendly), other)
    else:
        friendly.save()
        news.tell_challenge(friendly, other)


def _open_battle(friendly: Friendly) -> Battle:
    campaign, now = friendly.campaign, timezone.now()
    seats = (friendly.host, friendly.guest)
    battle = campaign.battles.create(
        kind=Battle.FRIENDLY,
        subject=friendly.key,
        place=" – ".join(str(seat.side or "?") for seat in seats)[:200],
        status=Battle.Status.FIGHTING,
        opened_at=now,
        due_at=a_week_on(campaign, now),
    )
    for seat in seats:
        role = _role_of(friendly, seat)
        party = battle.parties.create(key=role, side=seat.side, briefing=codec.dump(Briefing(role)))
        party.players.add(seat)
    friendly.battle, friendly.status, friendly.lapses_at = battle, Status.AGREED, None
    friendly.save()
    return battle
