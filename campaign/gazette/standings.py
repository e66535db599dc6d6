"""The tables of sides and of players, counted from the battles that the reader may know."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from accounts.models import User
from campaign.battles.models import Appearance, Battle, BattleQuerySet, Party
from campaign.core.knowledge import view_at
from campaign.core.models import Membership, Side
from campaign.core.scoreboard import GamePoints, Scoreboard
from campaign.gazette import issues
from campaign.gazette.awards import Award, awards_of
from campaign.gazette.models import Issue
from campaign.gazette.people import Person
from campaign.gazette.readers import Reader


@dataclass(frozen=True)
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, outcomes: Counter[str]) -> "Record":
        kinds = Party.Outcome
        return cls(outcomes[kinds.WON], outcomes[kinds.DREW], outcomes[kinds.LOST])

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def worth(self, points: GamePoints) -> int:
        return self.wins * points.win + self.draws * points.draw + self.losses * points.loss


@dataclass(kw_only=True)
class Row:
    name: str
    side: Side | None
    record: Record
    score: int | None  # None under fog
    url: str = ""
    figures: Sequence[int | None] = ()
    titles: Sequence[str] = ()
    is_own: bool = False
    place: int | None = None
    rank: tuple[int, ...] = field(default=(), repr=False)


class Citation(NamedTuple):
    """An award and its holder's name, as the reader is shown them."""

    name: str
    award: Award


@dataclass(frozen=True, kw_only=True)
class Standings:
    sides: Sequence[Row]
    headings: Sequence[str]
    players: dict[Person, Row]
    citations: Sequence[Citation]
    game_points: GamePoints
    lacks_battles: bool

    @property
    def lacks_scores(self) -> bool:
        return any(row.score is None for row in self.sides)


def standings_of(reader: Reader, issue: Issue | None = None) -> Standings:
    """As they stand, or as they stood when an issue came out."""
    campaign, battles = reader.campaign, reader.battles()
    awards = [_as_told(reader, award) for award in awards_of(campaign)]
    if issue and issue.out_at:
        battles = battles.filter(issues.battles_up_to(issue))
        awards = [award for award in awards if award.given_at <= issue.out_at]
    board = reader.ruleset.scoreboard(campaign, _position(reader, issue))
    board = replace(board, columns={name: own for name, own in board.columns.items() if own})
    sides = {side.pk: side for side in campaign.sides.all()}
    of_the_war = battles.filter(friendly=None)
    side_rows = _side_rows(reader, board, sides.values(), of_the_war, awards, is_present=not issue)
    players = _player_rows(reader, board.game_points, sides, battles, awards)
    return Standings(
        sides=side_rows,
        headings=list(board.columns),
        players=players,
        citations=_citations(awards, side_rows, players),
        game_points=board.game_points,
        lacks_battles=not reader.knows_all_results,
    )


def _position(reader: Reader, issue: Issue | None) -> Any:
    if issue is None:
        return reader.position()
    if issue.turn_id is None:
        return issue.snapshot
    return view_at(reader.campaign, issue.number, reader.audience)


def _as_told(reader: Reader, award: Award) -> Award:
    return replace(award, title=reader.quote(award.title), reason=reader.quote(award.reason))


def _citations(awards: list[Award], sides: list[Row], players: dict[Person, Row]) -> list[Citation]:
    """A side's points are as secret as its score. A title is for all to see."""
    rows: dict[object, Row] = {row.side: row for row in sides}
    rows.update(players.items())
    return [
        Citation(row.name, award)
        for award in awards
        if (row := rows.get(award.to)) and (award.title or row.score is not None)
    ]


def _given(awards: list[Award], to: Side | Person) -> tuple[int, list[str]]:
    his = [award for award in awards if award.to == to]
    return sum(award.points for award in his), [award.title for award in his if award.title]


def _side_rows(
    reader: Reader,
    board: Scoreboard,
    sides: Iterable[Side],
    battles: BattleQuerySet,
    awards: list[Award],
    *,
    is_present: bool,
) -> list[Row]:
    outcomes: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
    parties = Party.objects.filter(battle__in=battles).order_by()
    for side_id, outcome, count in parties.values_list("side", "outcome").annotate(Count("pk")):
        outcomes[side_id][outcome] = count
    rows = []
    for side in sides:
        record, key = Record.of(outcomes[side.pk]), side.key
        points, titles = _given(awards, side)
        earned = record.worth(board.game_points) + points
        score = earned if board.scores is None else board.scores.get(key)
        # Winners rank first and sides that are out last. Old issues keep no record of either.
        fate = side.has_won - side.is_out if is_present else 0
        rows.append(
            Row(
                name=side.name,
                side=side,
                record=record,
                score=score,
                figures=[values.get(key) for values in board.columns.values()],
                titles=titles,
                is_own=reader.seat is not None and reader.seat.side_id == side.pk,
                rank=(fate, board.leads.get(key, 0), score or 0, board.tie_breaks.get(key, 0)),
            )
        )
    if any(row.score is None for row in rows):  # then any order by score would betray one
        return sorted(rows, key=lambda row: (-row.rank[0], -row.record.worth(GamePoints())))
    return _placed(rows)


def games_played(appearances: QuerySet[Appearance]) -> QuerySet[Appearance]:
    """A battle that dice settled counts for its sides, and is nobody's game."""
    return appearances.exclude(party__battle__settled_by=Battle.SettledBy.DICE)


def _player_rows(
    reader: Reader,
    points: GamePoints,
    sides: dict[int, Side],
    battles: BattleQuerySet,
    awards: list[Award],
) -> dict[Person, Row]:
    appearances = games_played(Appearance.objects.filter(party__battle__in=battles)).order_by()
    counts = list(
        appearances.values_list("user", "former_name", "party__outcome").annotate(Count("pk"))
    )
    users = User.objects.in_bulk({user for user, *_rest in counts if user})
    outcomes: defaultdict[Person, Counter[str]] = defaultdict(Counter)
    for user, former_name, outcome, count in counts:
        outcomes[Person(users.get(user), "" if user else former_name)][outcome] += count
    seats = list(reader.campaign.seats.select_related("user"))
    side_of = {Person.of(seat): sides.get(seat.side_id or 0) for seat in seats}
    honoured = [award.to for award in awards if isinstance(award.to, Person)]
    rows = {}
    for person in dict.fromkeys([*map(Person.of, filter(_plays, seats)), *outcomes, *honoured]):
        if not person.is_erased:
            record = Record.of(outcomes[person])
            extra, titles = _given(awards, person)
            score = record.worth(points) + extra
            rows[person] = Row(
                name=reader.name(person),
                side=side_of.get(person),
                record=record,
                score=score,
                titles=titles,
                url=reader.link_to(person),
                is_own=reader.seat is not None and reader.seat.user == person.user,
                rank=(score, record.wins),
            )
    _placed(list(rows.values()))
    return dict(sorted(rows.items(), key=lambda item: (item[1].place, item[1].name)))


def _plays(seat: Membership) -> bool:
    return seat.left_at is None and seat.side_id is not None


def _placed(rows: list[Row]) -> list[Row]:
    """Best first. Equals share a place."""
    rows = sorted(rows, key=lambda row: row.rank, reverse=True)
    places: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(rows, start=1):
        row.place = places.setdefault(row.rank, place)
    return rows
