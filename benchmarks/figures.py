from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One cell of the table. A figure that only informs has no target."""

    measure: str
    target: str
    text: str
    holds: bool


def at_most(measure: str, value: float, limit: float | None, unit: str, detail: str = "") -> Figure:
    if limit is None:
        return Figure(measure, "", _text(value, unit, detail), True)
    return Figure(measure, f"at most {limit:g} {unit}", _text(value, unit, detail), value <= limit)


def under(measure: str, value: float, limit: float, unit: str, detail: str = "") -> Figure:
    return Figure(measure, f"under {limit:g} {unit}", _text(value, unit, detail), value < limit)


def no_more_queries(measure: str, smaller: int, larger: int, binding: bool = True) -> Figure:
    text = f"{smaller} and {larger}" + ("" if binding else " (no target)")
    return Figure(measure, "no more on the larger", text, larger <= smaller or not binding)


def ms(seconds: float) -> str:
    return f"{number(seconds * 1000)} ms"


def number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.1f}" if value >= 5 else f"{value:.2f}"


def _text(value: float, unit: str, detail: str) -> str:
    return f"{number(value)} {unit}" + (f" ({detail})" if detail else "")


def table(columns: Mapping[str, Sequence[Figure]]) -> str:
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for column, figures in sorted(columns.items(), key=lambda item: -len(item[1])):
        for figure in figures:
            text = figure.text if figure.holds else f"**missed:** {figure.text}"
            rows.setdefault((figure.measure, figure.target), {})[column] = text
    lines = [
        ["Measure", "Target", *columns],
        ["---"] * (2 + len(columns)),
        *([*row, *(cells.get(column, "–") for column in columns)] for row, cells in rows.items()),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
