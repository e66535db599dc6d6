"""The road winds down the sheet in rows, turning at each edge."""

from dataclasses import dataclass

from campaign.map.drawing import svg
from campaign.map.drawing.scene import Point
from campaign.rules.invasion.stages import CAPITAL

BEND = 44


@dataclass(frozen=True, kw_only=True)
class Layout:
    width: int
    columns: int
    margin: int  # from the edge to the outermost stages
    verge: int  # from the edge to a bend
    top: int
    row_height: int
    foot: int
    letters: int  # that a line of a label holds

    @property
    def rows(self) -> int:
        return self.row(CAPITAL) + 1

    @property
    def height(self) -> int:
        return self.top + (self.rows - 1) * self.row_height + self.foot

    @property
    def spacing(self) -> float:
        return (self.width - 2 * self.margin) / (self.columns - 1)

    def row(self, stage: int) -> int:
        return (stage - 1) // self.columns

    def heading(self, stage: int) -> int:
        """1 where the road runs to the right, and -1 to the left."""
        return -1 if self.row(stage) % 2 else 1

    def at(self, stage: int) -> Point:
        column = (stage - 1) % self.columns + (0.5 if stage == CAPITAL else 0)
        along = self.margin + column * self.spacing
        x = along if self.heading(stage) > 0 else self.width - along
        return x, self.top + self.row(stage) * self.row_height

    def leg(self, stage: int, aside: float = 0) -> str:
        """Path data to this stage from the one before, `aside` to the traveller's right."""
        heading = self.heading(stage)
        x, y = self.at(stage)
        end = x, y + aside * heading
        if stage == 1:
            return f"M0 {svg.number(end[1])}L{svg.pair(end)}"
        turn = self.heading(stage - 1)
        start = self.at(stage - 1)[0], self.at(stage - 1)[1] + aside * turn
        if turn == heading:
            return f"M{svg.pair(start)}L{svg.pair(end)}"
        radius, sweep = BEND - aside * turn, int(turn > 0)
        arc = f"a{radius} {radius} 0 0 {sweep}"
        return (
            f"M{svg.pair(start)}H{svg.number(self._bend(turn) - BEND * turn)}"
            f"{arc} {radius * turn} {radius}V{svg.number(end[1] - radius)}"
            f"{arc} {-radius * turn} {radius}H{svg.number(x)}"
        )

    def halfway(self, stage: int, aside: float = 0) -> tuple[Point, int]:
        """The middle of that leg, and the road's bearing there in degrees."""
        (x, y), (last_x, last_y) = self.at(stage), self.at(stage - 1)
        turn = self.heading(stage - 1)
        if turn != self.heading(stage):
            return (self._bend(turn) - aside * turn, (y + last_y) / 2), 90
        return ((x + last_x) / 2, y + aside * turn), 0 if turn > 0 else 180

    def _bend(self, turn: int) -> int:
        return self.width - self.verge if turn > 0 else self.verge


WIDE = Layout(
    width=840, columns=4, margin=140, verge=42, top=112, row_height=182, foot=132, letters=21
)
NARROW = Layout(
    width=420, columns=3, margin=88, verge=20, top=104, row_height=204, foot=136, letters=13
)
