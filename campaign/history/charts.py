"""Line charts of one audience's tallies. A side has a colour, a dash pattern and its shield."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from campaign.core import heraldry
from campaign.core.models import Campaign, Side, Tally
from campaign.core.rulesets import Figures, turn_ruleset_of

# A longer war is sampled evenly, so that its charts cost no more than a short one's.
MOST_POINTS = 20

# The plot, within the 400 by 230 of history/_chart.html.
LEFT, RIGHT, TOP, BOTTOM = 46, 362, 14, 204
SHIELD_HEIGHT = 18
DASHES = ("none", "9 5", "2 5", "12 4 2 4", "5 3", "16 6", "2 3 2 9", "9 3 2 3 2 3")


@dataclass(frozen=True, kw_only=True)
class Series:
    """One side's line. Coordinates are whole numbers, which no language writes with a comma."""

    side: Side
    colour: str
    dash: str
    points: str
    end: tuple[int, int]
    shield_y: int
    marked: tuple[int, int] | None
    value: int | None


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    series: Sequence[Series]
    rules: Sequence[tuple[int, int]]  # a value and its height
    ticks: Sequence[tuple[int, int]]  # a turn and its place
    cursor: int


def charts_of(campaign: Campaign, audience: str, last: int, marked: int) -> list[Chart]:
    points = {marked, *(round(last * n / (MOST_POINTS - 1)) for n in range(MOST_POINTS))}
    # A point is where the next turn opened, or else where the last one closed.
    newest = campaign.turn.number if campaign.turn else 0
    turns = campaign.turns.standing().filter(number__in={min(n + 1, newest) for n in points})
    tallies = Tally.objects.filter(turn__in=turns, audience=audience)
    figures: dict[int, Figures] = dict(sorted(tallies.values_list("played", "figures")))
    sides = list(campaign.sides.all())
    charts = [
        _chart(str(title), sides, {n: f.get(measure, {}) for n, f in figures.items()}, marked)
        for measure, title in turn_ruleset_of(campaign).measures.items()
    ]
    return [chart for chart in charts if chart.series]


def _chart(
    title: str, sides: Sequence[Side], figures: Mapping[int, Mapping[str, int]], marked: int
) -> Chart:
    last = max([1, *figures])
    step = _round_step(max([1, *(n for by_side in figures.values() for n in by_side.values())]))
    marked = min(marked, max(figures, default=0))

    def place(played: int, value: int) -> tuple[int, int]:
        x, y = played / last * (RIGHT - LEFT), value / (4 * step) * (BOTTOM - TOP)
        return LEFT + round(x), BOTTOM - round(y)

    lines = {
        index: [place(played, by_side.get(side.key, 0)) for played, by_side in figures.items()]
        for index, side in enumerate(sides)
        if any(side.key in by_side for by_side in figures.values())
    }
    shields = _spread({index: line[-1][1] for index, line in lines.items()})
    series = []
    for index, line in lines.items():
        side = sides[index]
        value = figures[marked].get(side.key, 0) if marked in figures else None
        series.append(
            Series(
                side=side,
                colour=heraldry.safe_colour(side.colour),
                dash=DASHES[index % len(DASHES)],
                points=" ".join(f"{x},{y}" for x, y in line),
                end=line[-1],
                shield_y=shields[index],
                marked=None if value is None else place(marked, value),
                value=value,
            )
        )
    return Chart(
        title=title,
        series=series,
        rules=[(n * step, place(0, n * step)[1]) for n in range(5)],
        ticks=[(n, place(n, 0)[0]) for n in range(0, last + 1, _round_step(last))],
        cursor=place(marked, 0)[0],
    )


def _round_step(most: int) -> int:
    """A round number of which four reach `most`."""
    quarter = ceil(most / 4)
    magnitude = 10 ** floor(log10(quarter))
    return int(ceil(quarter / magnitude) * magnitude)


def _spread(heights: Mapping[int, int]) -> dict[int, int]:
    """Move shields apart, so that none hides another."""
    gap = min(SHIELD_HEIGHT, (BOTTOM - TOP) // max(1, len(heights) - 1))
    spread, floor_y = {}, TOP
    ordered = sorted(heights, key=heights.__getitem__)
    for rank, index in enumerate(ordered):
        room_below = (len(ordered) - 1 - rank) * gap
        spread[index] = min(max(heights[index], floor_y), BOTTOM - room_below)
        floor_y = spread[index] + gap
    return spread
