"""The games that count towards a war's score (P55).

They are read from the battles' records, so the score follows an amendment, an undone game of an
invasion, and a change of what games are worth.
"""

from collections import defaultdict

from django.db.models import QuerySet

from campaign.battles.models import Party
from campaign.core.models import Campaign, Turn
from campaign.invasions.models import Checkpoint, Result
from campaign.provinces.battles.results import KINDS
from campaign.rules import provinces as rules
from campaign.rules.invasion.stages import Outcome
from campaign.rules.score import Game, ScoreFor, earned_by


def earned(campaign: Campaign, worth: ScoreFor) -> dict[str, int]:
    """Each side's score from the games of the turns that have closed."""
    if not worth or campaign.turn is None:
        return {}
    counted = _played(campaign).exclude(pk__in=_not_yet_counted(campaign.turn))
    total = earned_by([*_battles(campaign), *map(_game, counted)], worth)
    return {side: score for side, score in sorted(total.items()) if side != rules.NEUTRAL}


def invasion_games(turn: Turn) -> tuple[Game, ...]:
    """The games of invasions that this turn's aftermath is to count."""
    return tuple(map(_game, _not_yet_counted(turn)))


def _battles(campaign: Campaign) -> list[Game]:
    fought = campaign.battles.counted().filter(kind__in=KINDS, turn__phase=Turn.Phase.CLOSED)
    outcomes: dict[int, dict[str, str]] = defaultdict(dict)
    for battle, key, outcome in Party.objects.filter(battle__in=fought).values_list(
        "battle", "key", "outcome"
    ):
        outcomes[battle][key] = outcome
    return [
        Game(tuple(of), next((key for key in of if of[key] == Party.Outcome.WON), None))
        for of in outcomes.values()
    ]


def _played(campaign: Campaign) -> QuerySet[Result]:
    results = Result.objects.standing().filter(invasion__campaign=campaign, battle__isnull=False)
    fought = results.filter(kind=Result.Kind.BATTLE)
    return fought.select_related("invasion__invader", "invasion__defender")


def _not_yet_counted(turn: Turn) -> QuerySet[Result]:
    if turn.phase == Turn.Phase.CLOSED:
        return Result.objects.none()
    kept = Checkpoint.objects.filter(turn=turn).values_list("data", flat=True)
    earlier = [key for snapshot in kept for key in snapshot["standing"]]
    return _played(turn.campaign).filter(invasion__is_applied=False).exclude(key__in=earlier)


def _game(result: Result) -> Game:
    invader, defender = result.invasion.invader.key, result.invasion.defender.key
    winners: dict[str, str] = {Outcome.INVADER: invader, Outcome.DEFENDER: defender}
    return Game((invader, defender), winners.get(result.outcome))
