"""What one view says of one province."""

from dataclasses import dataclass

from campaign.core.models import Side
from campaign.map.models.land import TERRAINS
from campaign.provinces.sight import Sight
from campaign.rules import provinces as rules


@dataclass(frozen=True, kw_only=True)
class ProvinceDetails:
    """In `forces` and `scouted`, None is the neutrals. `seen_on` dates a remembered owner."""

    key: str
    name: str
    terrain: str
    note: str
    score: int | None
    land: rules.Province
    is_known: bool
    owner: Side | None
    seen_on: int | None
    is_closed: bool
    is_invaded: bool
    forces: list[Side | None]
    report: rules.ScoutReport | None
    scouted: list[Side | None]
    scouted_units: list[tuple[str, int]]


def details_of(sight: Sight, key: str) -> ProvinceDetails:
    view = sight.view
    seen, report = view.last_seen.get(key), view.scouted.get(key)
    owner = seen.owner if seen else view.owners.get(key)
    units = report.units if report and report.units else {}
    return ProvinceDetails(
        key=key,
        name=sight.place(key),
        terrain=str(dict(TERRAINS)[sight.map_facts.terrains[key]]),
        note=sight.map_facts.notes[key],
        score=sight.world.provinces[key].score if sight.keeps_score else None,
        land=sight.world.provinces[key],
        is_known=key in view.owners or seen is not None,
        owner=sight.sides.get(owner or ""),
        seen_on=seen.turn if seen else None,
        is_closed=key in view.closed,
        is_invaded=key in view.invasions,
        forces=[sight.sides.get(party) for party in view.forces.get(key, ())],
        report=report,
        scouted=[sight.sides.get(party) for party in (report.parties if report else ())],
        scouted_units=[(sight.unit(unit), count) for unit, count in units.items()],
    )
