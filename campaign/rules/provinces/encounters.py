"""What comes of the moves in each province: a capture, a battle or an invasion (P12, P20, I15)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import combinations, starmap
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
            elif self._any_hostile(parties):
                self._clash(province)
            elif attackers := [s for s in parties if (province, s) in self.moves.attacked]:
                self._walk_in(province, attackers)

    def troops(self, province: str, party: str) -> dict[str, Troop]:
        keys = self.forces[province][party]
        return muster(self.state.world, self.moves.armies, keys, self.moves.scouts)

    def by_value(self, province: str, parties: Collection[str]) -> list[str]:
        """The greatest force first, and of equals the id that sorts first."""
        if len(parties) == 1:
            return list(parties)
        return sorted(parties, key=lambda party: (-_value(self.troops(province, party)), party))

    def _any_hostile(self, parties: Collection[str]) -> bool:
        return len(parties) > 1 and any(starmap(self.state.hostile, combinations(parties, 2)))

    def _walk_in(self, province: str, attackers: list[str]) -> None:
        """P12, P46: nobody here is hostile, so the greatest attacker that can takes the land."""
        for side in self.by_value(province, attackers):
            troops = self.troops(province, side)
            if not self.state.hostile(side, self.state.owners.get(province)):
                continue
            if province in self.captures or province in self.invasions:
                self._fail(province, side, "P46", "friend_first")
            elif all(troop.kind == UnitKind.MONSTER for troop in troops.values()):
                self._fail(province, side, "P12", "monsters")
            elif not falls_only_to_invasion(self.state, province):
                self.captures[province] = side
                self.events.extend(capture_events(self.state, province, side, "P12"))
            elif not self._invade(province, side, troops):
                self._fail(province, side, "I15", "invasion_only")

    def _fail(
        self,
        province: str,
        side: str,
        rule: str,
        why: Literal["monsters", "invasion_only", "friend_first"],
    ) -> None:
        self.events.append(
            NotCaptured(rule=rule, audience=(side,), side=side, province=province, why=why)
        )

    def _clash(self, province: str) -> None:
        troops = {party: self.troops(province, party) for party in self.forces[province]}
        hostile = self.state.hostile
        # P44: among friends, a token attack must not decide who fights.
        attackers_first = all(starmap(hostile, combinations(troops, 2)))

        def precedence(party: str) -> tuple[bool, int, str]:
            waits = attackers_first and (province, party) not in self.moves.attacked
            return waits, -_value(troops[party]), party

        order = sorted(troops, key=precedence)
        fighting = next((one, other) for one in order for other in order if hostile(one, other))
        attacker = self._attacker(province, fighting)
        against_owner = attacker and self._faces_only_the_owner(province, attacker)
        if attacker and against_owner and self._invade(province, attacker, troops[attacker]):
            return
        self._begin(
            Battle(
                province=province,
                turn=self.state.turn,
                kind=EncounterKind.ATTACK if attacker else EncounterKind.MEETING,
                forces={party: troops[party] for party in sorted(fighting)},
                attacker=attacker,
            )
        )

    def _attacker(self, province: str, fighting: tuple[str, str]) -> str | None:
        """P21: which of the two attacks the other, or None in a meeting engagement."""
        attackers = [party for party in fighting if (province, party) in self.moves.attacked]
        is_attack = (
            len(attackers) == 1
            and self.moves.discovered.isdisjoint((province, party) for party in fighting)
            and not self._any_hostile(self.forces_before.get(province, ()))
        )
        return attackers[0] if is_attack else None

    def _faces_only_the_owner(self, province: str, side: str) -> bool:
        """I15, P46: whether no force here is hostile to both the side and its foe, the owner."""
        hostile, owner = self.state.hostile, self.state.owners.get(province)
        return hostile(side, owner) and not any(
            hostile(party, side) and hostile(party, owner) for party in self.forces[province]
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


def _value(troops: dict[str, Troop]) -> int:
    return sum(troop.value for troop in troops.values())
