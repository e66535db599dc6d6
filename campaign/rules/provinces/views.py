"""The position as a side, the public or the masters may know it (P39)."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from campaign.rules.provinces.forces import carried_battles, has_figures, index_forces
from campaign.rules.provinces.knowledge import in_sight, lookouts, other_parties
from campaign.rules.provinces.relations import Pact, Relations
from campaign.rules.provinces.score import scores
from campaign.rules.provinces.state import (
    Army,
    Battle,
    Detachment,
    EncounterKind,
    Invasion,
    Memory,
    ScoutReport,
    Side,
    Sighting,
    State,
    TurnInProgress,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class BattleView:
    """A battle as a view shows it. `values` is by party, so its keys are the two who fight."""

    kind: EncounterKind
    values: dict[str, int]
    attacker: str | None
    ambusher: str | None
    awaits_commitment: bool
    carried: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class View(Relations):
    """The position as one audience may know it.

    It holds no geography. `side` is None for the public and the masters.

    `owners` are those known today, None for unowned; `last_seen` are the others that were once
    known. `sides`, `armies` and `scouts` (by army) are the side's own, unless everything is shown.
    `forces` names the other parties in the open, and `closed` the provinces that nobody may enter.
    `pacts` are those that the audience knows of, so `hostile` is sure only of the side's own foes.
    `scores` are all the sides', or under full fog only the side's own (P55).
    """

    side: str | None
    turn: int
    moved: bool = False
    sides: dict[str, Side] = field(default_factory=dict)
    owners: dict[str, str | None] = field(default_factory=dict)
    last_seen: dict[str, Sighting] = field(default_factory=dict)
    armies: dict[str, Army] = field(default_factory=dict)
    scouts: dict[str, Detachment] = field(default_factory=dict)
    forces: dict[str, tuple[str, ...]] = field(default_factory=dict)
    scouted: dict[str, ScoutReport] = field(default_factory=dict)
    battles: dict[str, BattleView] = field(default_factory=dict)
    invasions: dict[str, Invasion] = field(default_factory=dict)
    closed: tuple[str, ...] = ()
    pacts: tuple[Pact, ...] = ()
    scores: dict[str, int] = field(default_factory=dict)

    def contested(self) -> Collection[str]:
        """The provinces where a force that is hostile to the side is seen."""
        if not self.pacts:
            return self.forces
        return {
            province
            for province, parties in self.forces.items()
            if any(self.hostile(self.side, party) for party in parties)
        }


def side_view(now: State | TurnInProgress, side: str) -> View:
    return _Survey(now).view(side)


def side_views(now: State | TurnInProgress) -> dict[str, View]:
    survey = _Survey(now)
    return {side: survey.view(side) for side in survey.present}


def public_view(now: State | TurnInProgress) -> View:
    return _Survey(now).view(None)


def master_view(now: State | TurnInProgress) -> View:
    return _Survey(now).view(None, whole=True)


def is_told_of(battle: Battle, party: str | None) -> bool:
    """Whether a party knows of the battle. Scouts learn of an ambush only once it is sprung."""
    return party == battle.ambusher if battle.awaits_commitment else party in battle.forces


class _Survey:
    """One position, indexed once for all of its views."""

    def __init__(self, now: State | TurnInProgress) -> None:
        self.moved = isinstance(now, TurnInProgress)
        self.state = now.state if isinstance(now, TurnInProgress) else now
        self.forces = index_forces(self.state.armies)
        self.present = lookouts(self.state)
        self.scores = scores(self.state)
        self.carried = carried_battles(self.state, self.forces)
        self.battles = now.battles if isinstance(now, TurnInProgress) else self.carried
        self.scouts = now.scouts if isinstance(now, TurnInProgress) else {}

    def view(self, side: str | None, whole: bool = False) -> View:
        state, fog = self.state, self.state.world.rules.fog
        every_pact = whole or state.world.rules.pacts_public
        whole = whole or fog == "none"
        present = self.present.get(side or "", set())
        sight = set(state.world.provinces) if whole else in_sight(state.world, present)
        known = sight if fog == "full" else state.world.provinces
        owners = {province: state.owners.get(province) for province in sorted(known)}
        memory = state.memory.get(side or "") or Memory()
        return View(
            side=side,
            turn=state.turn,
            moved=self.moved,
            sides={key: own for key, own in sorted(state.sides.items()) if whole or key == side},
            owners=owners,
            last_seen=self._last_seen(side, memory, owners.keys()),
            armies={
                key: army
                for key, army in state.armies.items()
                if (whole or army.side == side) and has_figures(army)
            },
            scouts={key: out for key, out in self.scouts.items() if whole or out.side == side},
            forces=other_parties(self.forces, side, sight if whole else present),
            scouted={k: v for k, v in memory.scouted.items() if k in state.world.provinces},
            battles={
                province: _battle_view(battle)
                for province, battle in self.battles.items()
                if whole or is_told_of(battle, side)
            },
            invasions=dict(state.invasions),
            closed=tuple(sorted(state.invasions.keys() | (self.carried.keys() & sight))),
            pacts=tuple(pact for pact in state.pacts if every_pact or side in pact.sides),
            scores={k: n for k, n in self.scores.items() if whole or fog != "full" or k == side},
        )

    def _last_seen(
        self, side: str | None, memory: Memory, known: Iterable[str]
    ) -> dict[str, Sighting]:
        # A province remembered as its own, but out of sight, was taken away by a master.
        return {
            province: memory.owners[province]
            for province in sorted(memory.owners.keys() - known)
            if province in self.state.world.provinces and memory.owners[province].owner != side
        }


def _battle_view(battle: Battle) -> BattleView:
    return BattleView(
        kind=battle.kind,
        values=battle.values,
        attacker=battle.attacker,
        ambusher=battle.ambusher,
        awaits_commitment=battle.awaits_commitment,
        carried=battle.carried,
    )
