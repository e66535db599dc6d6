"""What the picture shows of an invasion."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.invasions import wording
from campaign.invasions.models import Invasion, Result
from campaign.invasions.position import victor
from campaign.map.drawing import Livery
from campaign.rules.invasion import STAGES, Ladder, Mode, Outcome, Role, Status
from campaign.rules.invasion.stages import CAPITAL, slot
from campaign.rules.terrain import Terrain


@dataclass(frozen=True, kw_only=True)
class Stop:
    """One stage. `winners` has an item for each battle there, with None for a draw."""

    number: int
    name: str
    map_name: str
    holder: Role | None  # None at the front
    winners: Sequence[Role | None]
    has_garrison: bool


@dataclass(frozen=True, kw_only=True)
class Scene:
    seed: str
    terrain: Terrain | None
    liveries: dict[Role, Livery]
    ladder: Ladder
    stops: Sequence[Stop]
    # The stage that the invader's road ends at, and the furthest that it has ever reached.
    front: int
    furthest: int
    garrisons_agreed: bool
    border_label: str
    siege_label: str
    description: str


def scene_of(invasion: Invasion, results: Sequence[Result]) -> Scene:
    position, ladder = invasion.position, invasion.ladder
    battles = [(r.before.ladder, Outcome(r.outcome)) for r in results if r.outcome]
    front = 0 if ladder.status == Status.EXPELLED else ladder.stage
    stops = [
        Stop(
            number=number,
            name=wording.stage_name(number),
            map_name=ground.name if (ground := position.maps.get(slot(number))) else "",
            holder=_holder(ladder, number),
            winners=[victor(at, outcome) for at, outcome in battles if at.stage == number],
            has_garrison=_has_garrison(ladder, number),
        )
        for number in STAGES
    ]
    where = wording.front_text(ladder)
    sides = {role: invasion.side(role) for role in Role}
    return Scene(
        seed=invasion.key,
        terrain=Terrain(invasion.terrain) if invasion.terrain else None,
        liveries={
            r: Livery(name=s.name, colour=s.colour, emblem=s.emblem) for r, s in sides.items()
        },
        ladder=ladder,
        stops=stops,
        front=front,
        furthest=max([ladder.stage, *(at.stage for at, _outcome in battles)]),
        garrisons_agreed=position.garrisons_agreed,
        border_label=_("The border"),
        siege_label=wording.siege_text(ladder.siege_days) if ladder.siege_days else "",
        description=_("The road from the border to the capital. %(where)s") % {"where": where},
    )


def _holder(ladder: Ladder, stage: int) -> Role | None:
    if not ladder.running:
        return ladder.winner
    if stage == ladder.stage:
        return None
    return Role.INVADER if stage < ladder.stage else Role.DEFENDER


def _has_garrison(ladder: Ladder, stage: int) -> bool:
    """Whether a stage shows a garrison. One that has fallen is not shown."""
    if stage not in ladder.rules.garrisons or stage == CAPITAL or ladder.winner == Role.DEFENDER:
        return False
    return ladder.mode != Mode.GARRISON or stage <= ladder.stage
