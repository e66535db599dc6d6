"""What the masters have given, to sides and to players, as one list."""

from dataclasses import dataclass
from datetime import datetime

from campaign.core.models import Campaign, Side
from campaign.gazette.models import Honour
from campaign.gazette.people import Person
from campaign.map.score import awards_of as score_awards_of


@dataclass(frozen=True, kw_only=True)
class Award:
    to: Side | Person
    title: str = ""
    points: int
    reason: str
    given_at: datetime
    key: str = ""  # of an honour, which can be withdrawn


def holder_of(honour: Honour) -> Side | Person:
    return honour.side or Person.of(honour)


def awards_of(campaign: Campaign) -> list[Award]:
    """Those that no roll-back has undone, the newest first."""
    honours = campaign.honours.filter(turn__superseded_at=None).select_related("side", "user")
    awards = [
        Award(to=row.side, points=row.score, reason=row.reason, given_at=row.given_at)
        for row in score_awards_of(campaign).select_related("side")
    ]
    awards += [
        Award(
            to=holder_of(row),
            title=row.title,
            points=row.points,
            reason=row.reason,
            given_at=row.given_at,
            key=row.key,
        )
        for row in honours
    ]
    return sorted(awards, key=lambda award: award.given_at, reverse=True)
