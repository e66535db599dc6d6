"""What to draw on the map for one view of a war: owners, fog, banners, markers and arrows."""

from collections.abc import Iterator, Mapping

from campaign.map.drawing import Arrow, ArrowKind, Banner, Livery, Marker, MarkerKind, Overlay
from campaign.rules import provinces as rules
from campaign.rules.provinces.knowledge import in_sight


def overlay_of(
    world: rules.World, view: rules.View, liveries: Mapping[str, Livery], names: Mapping[str, str]
) -> Overlay:
    """`names` are those of the view's armies."""
    remembered = {province: seen.owner for province, seen in view.last_seen.items()}
    return Overlay(
        sides=liveries,
        owners=remembered | view.owners,
        stale=remembered.keys(),
        fog=world.provinces.keys() - view.owners.keys(),
        allies=view.allies(view.side),
        lent_sight=_seen_through_allies(world, view),
        banners=[*_army_banners(world, view, names), *_force_banners(world, view)],
        markers=list(_markers(view)),
        arrows=[
            Arrow(kind=ArrowKind.SCOUT, path=(out.home, out.target), side=out.side, army=army)
            for army, out in view.scouts.items()
        ],
    )


def _seen_through_allies(world: rules.World, view: rules.View) -> set[str]:
    """What the side sees only through its allies, their own land aside."""
    if world.rules.fog != "full" or not view.allies(view.side):
        return set()
    present = {army.at for army in view.armies.values()}
    present.update(key for key, owner in view.owners.items() if owner == view.side)
    foreign = {key for key, owner in view.owners.items() if not view.allied(view.side, owner)}
    return foreign - in_sight(world, present & world.provinces.keys())


def _army_banners(
    world: rules.World, view: rules.View, names: Mapping[str, str]
) -> Iterator[Banner]:
    for key, army in view.armies.items():
        others = [party for party in view.forces.get(army.at, ()) if view.hostile(army.side, party)]
        yield Banner(
            province=army.at,
            side=_side(army.side),
            key=key,
            name=names.get(key, ""),
            value=rules.army_value(world, army),
            own=army.side == view.side,
            hidden=army.hidden,
            pinned=not army.hidden and (bool(others) or army.at in view.closed),
        )


def _force_banners(world: rules.World, view: rules.View) -> Iterator[Banner]:
    """Other parties' forces that are in sight, or that scouts saw when armies last moved."""
    shown = {(army.at, army.side) for army in view.armies.values()}
    last_move = view.turn if view.moved else view.turn - 1
    fresh = {at: report for at, report in view.scouted.items() if report.turn == last_move}
    seen = {province: report.parties for province, report in fresh.items()} | view.forces
    for province, parties in seen.items():
        report = fresh.get(province)
        headcount = (
            report.headcount if report and report.parties == parties[:1] == parties else None
        )
        points, figures = (headcount, None) if world.rules.in_points else (None, headcount)
        for party in parties:
            if (province, party) not in shown:
                yield Banner(province=province, side=_side(party), value=points, headcount=figures)


def _markers(view: rules.View) -> Iterator[Marker]:
    for province, battle in view.battles.items():
        is_ambush = battle.kind == rules.EncounterKind.AMBUSH
        yield Marker(province=province, kind=MarkerKind.AMBUSH if is_ambush else MarkerKind.BATTLE)
    for province in view.invasions:
        yield Marker(province=province, kind=MarkerKind.INVASION)


def _side(party: str) -> str | None:
    return None if party == rules.NEUTRAL else party
