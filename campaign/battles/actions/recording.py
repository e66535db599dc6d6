"""A battle's record: its result, the rule that gave it and who played. Runs under the lock."""

from django.db.models import Q

from accounts.models import User
from campaign.battles.actions.summoning import afresh
from campaign.battles.kinds import kind_of
from campaign.battles.models import Appearance, Battle, Party
from campaign.core.models import Membership


def store_result(battle: Battle) -> None:
    """Judge the battle, and save what it came to. Pages read that from now on."""
    kind = kind_of(battle)
    battle.judgement = kind.judge(battle)
    assessment = kind.assess(battle)
    battle.result = assessment.result
    battle.save()
    for party in battle.parties.all():
        party.outcome = _outcome(party, assessment.winner)
    note_story_outcomes(battle, assessment.winner)
    Party.objects.bulk_update(battle.parties.all(), ["outcome", "story_outcome"])


def note_story_outcomes(battle: Battle, winner: str | None) -> None:
    """Note the outcome that each new story tells of, to see later if it changed. Does not save."""
    for party in battle.parties.all():
        if party.story and not party.story_outcome:
            party.story_outcome = _outcome(party, winner)


def _outcome(party: Party, winner: str | None) -> str:
    if winner is None:
        return Party.Outcome.DREW
    return Party.Outcome.WON if party.key == winner else Party.Outcome.LOST


def note_players(battle: Battle) -> None:
    """Record who plays each party, unless its report has already told who did."""
    Appearance.objects.note(
        [party for party in battle.parties.all() if not party.appearances.all()]
    )


def note_author(party: Party, seat: Membership) -> None:
    Appearance.objects.note([party])
    party.appearances.update(is_author=False)
    party.appearances.filter(user=seat.user).update(is_author=True)


def forget_players(battle: Battle) -> None:
    for party in battle.parties.all():
        if party.appearances.all():
            party.appearances.all().delete()
            party.refresh_from_db(fields=["appearances"])


def follow_line_up(party: Party, dropped: list[Membership] | None = None) -> None:
    """If the party's players are on record already, add its new ones and remove the `dropped`."""
    party = afresh(party)
    if party.appearances.all():
        Appearance.objects.note([party])
        party.appearances.filter(user__in=[seat.user_id for seat in dropped or ()]).delete()


def claim(seat: Membership) -> None:
    """Give a loaded campaign's battles back to the person who returns to his own seat."""
    his = seat.appearances.filter(user=None, former_name=str(seat.user))
    his.exclude(party__appearances__user=seat.user).update(user=seat.user, former_name="")


def erase_name(user: User) -> None:
    """A deleted account leaves its appearances nameless, and so must a name that a file gave."""
    seats = Membership.objects.filter(Q(user=user) | Q(former_holders__user=user))
    loaded = Appearance.objects.filter(party__battle__campaign__in=seats.values("campaign"))
    loaded.filter(former_name__in=[str(user), *user.names]).update(former_name="")
