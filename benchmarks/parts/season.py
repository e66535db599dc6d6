"""Seasons on the wizard's defaults, with a master who stays and with one who vanishes."""

from collections.abc import Iterator, Sequence

from benchmarks.figures import Figure, at_most, under
from benchmarks.season.club import DAY, TURNS, Season, Tally
from benchmarks.season.games import Game, Grid, League, War

# An even seed loses scattered players, and an odd one a whole side.
TENDED, FORSAKEN, OTHERS = range(2), range(2, 4), range(1, 2)


def measure() -> Iterator[Figure]:
    tended, forsaken = _play(War(), TENDED, master_stays=True), _play(War(), FORSAKEN)
    wars = [*tended, *forsaken]
    yield _lateness("Season of a war with no master from turn 5: ends late by", forsaken)
    yield at_most(
        "Season: a daily master's acts", max(t.acts / t.turns for t in tended), 1.5, "a turn"
    )
    for whose, tallies, limit in (("daily", tended, 5), ("vanished", forsaken, None)):
        mails = max(t.mails / t.weeks for t in tallies)
        yield at_most(f"Season: a {whose} master's mails", mails, limit, "a week")
    battles = sum(t.battles for t in wars)
    drawn, left = sum(t.drawn_for_vanished for t in wars), sum(t.left_to_vanished for t in wars)
    detail = f"{drawn} of {battles}; {left} stayed with them"
    yield under("Season: battles drawn for vanished players", 100 * drawn / battles, 5, "%", detail)
    yield at_most("Season: the master plays", sum(t.played_by_master for t in wars), 0, "battles")
    longest = max(t.longest_without_a_game for t in wars)
    yield at_most("Season: longest with no game offered", longest, 2, "turns")
    missed = sum(not t.has_ended or (t.turns != TURNS and not t.was_won_outright) for t in wars)
    yield at_most(f"Season: wars that do not end on turn {TURNS}", missed, 0, "wars")
    yield _lateness("Season of a grid with no master: ends late by", _play(Grid(), OTHERS))
    leagues = _play(League(), OTHERS)
    yield _lateness("Season of a league with no master: ends late by", leagues)
    # A league ends on its date whatever happens, so a stall shows as a battle that stays open.
    longest_open = max(t.longest_open_battle for t in leagues) / DAY
    yield at_most("Season of a league: longest open battle", longest_open, 21, "days")


def _play(game: Game, seeds: range, *, master_stays: bool = False) -> list[Tally]:
    return [Season(game, seed, master_stays=master_stays).play() for seed in seeds]


def _lateness(measure: str, tallies: Sequence[Tally]) -> Figure:
    late = max(max(tally.weeks - TURNS, 0) for tally in tallies)
    return at_most(measure, late, 2, "weeks")
