"""What comes of the moves in each province: a capture, a battle or an invasion (P12, P20, I15)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from campaign.rules.events import Event
from campaign.rules.provinces.events import BattleBegun, InvasionOpened, NotCaptured, Waited, only
from campaign.rules.provinces.forces import STRENGTH_TO_HOLD, Forces, holding_strength, muster
from campaign.rules.provinces.house_rules import UnitKind
from campaign.rules.provinces.movement import Moves
from campaign.rules.provinces.ownership import capture_events, falls_only_to_invasion
from campaign.rules.provinces.state import Battle, EncounterKind, Invasion, State, Troop


def battle_begun(battle: Battle) -> BattleBegun:
    return BattleBegun(
        rule="P18" if battle.kind == EncounterKind.AMBUSH else "P21",
        audience=only(*battle.parties),
        province=battle.province,
        battle_kind=battle.kind,
        values=battle.values,
        attacker=battle.attacker,
        ambusher=battle.ambusher,
        carried=battle.carried,
    )


@dataclass(slots=True)
class Encounters:
    """Finds the captures, battles and invasions that the moves lead to.

    `state` and `forces_before` are from before movement, `forces` from after it.
    """

    state: State
    moves: Moves
    forces_before: Forces
    forces: Forces
    events: list[Event]
    captures: dict[str, str] = field(default_factory=dict)
    battles: dict[str, Battle] = field(default_factory=dict)
    invasions: dict[str, Invasion] = field(default_factory=dict)

    def resolve(self, carried: Mapping[str, Battle]) -> None:
        for province, parties in sorted(self.forces.items()):
            if province in carried:
                self._begin(carried[province])
            elif province in self.state.invasions:
                continue
            elif len(parties) > 1:
                self._clash(province)
            elif (province, side := next(iter(parties))) in self.moves.attacked:
                self._walk_in(province, side)

    def troops(self, province: str, party: str) -> dict[str, Troop]:
        keys = self.forces[province][party]
        return muster(self.state.world, self.moves.armies, keys, self.moves.scouts)

    def _walk_in(self, province: str, side: str) -> None:
        troops = self.troops(province, side)
        if all(troop.kind == UnitKind.MONSTER for troop in troops.values()):
            self._fail(province, side, "P12", "monsters")
        elif not falls_only_to_invasion(self.state, province):
            self.captures[province] = side
            self.events.extend(capture_events(self.state, province, side, "P12"))
        elif not self._invade(province, side, troops):
            self._fail(province, side, "I15", "invasion_only")

    def _fail(
        self, province: str, side: str, rule: str, why: Literal["monsters", "invasion_only"]
    ) -> None:
        self.events.append(
            NotCaptured(rule=rule, audience=(side,), side=side, province=province, why=why)
        )

    def _clash(self, province: str) -> None:
        troops = {party: self.troops(province, party) for party in self.forces[province]}

        def precedence(party: str) -> tuple[bool, int, str]:
            value = sum(troop.value for troop in troops[party].values())
            return (province, party) not in self.moves.attacked, -value, party

        first, second, *waiting = sorted(troops, key=precedence)
        attacker = first if self._is_attack(province, first, second) else None
        against_owner = attacker and not waiting and self.state.owners.get(province) == second
        if against_owner and self._invade(province, first, troops[first]):
            return
        self._begin(
            Battle(
                province=province,
                turn=self.state.turn,
                kind=EncounterKind.ATTACK if attacker else EncounterKind.MEETING,
                forces={party: troops[party] for party in sorted((first, second))},
                attacker=attacker,
            )
        )

    def _is_attack(self, province: str, first: str, second: str) -> bool:
        """P21: whether the battle is an attack by `first`, and not a meeting engagement."""
        return (
            (province, first) in self.moves.attacked
            and (province, second) not in self.moves.attacked
            and self.moves.discovered.isdisjoint(((province, first), (province, second)))
            and len(self.forces_before.get(province, ())) < 2
        )

    def _invade(self, province: str, side: str, troops: dict[str, Troop]) -> bool:
        if not falls_only_to_invasion(self.state, province):
            return False
        if holding_strength(troops.values()) < STRENGTH_TO_HOLD:
            return False
        owner = self.state.owners[province]
        self.invasions[province] = Invasion(side, owner, self.state.turn)
        self.events.append(
            InvasionOpened(
                rule="I15", audience=None, province=province, invader=side, defender=owner
            )
        )
        return True

    def _begin(self, battle: Battle) -> None:
        province = battle.province
        self.battles[province] = battle
        self.events.append(battle_begun(battle))
        for party in sorted(self.forces[province].keys() - battle.forces.keys()):
            self.events.append(
                Waited(rule="P20", audience=only(party), side=party, province=province)
            )
