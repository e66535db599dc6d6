"""Bonuses, and with them the points that each party fields in a war in points (P53)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from campaign.rules.provinces.encounters import Encounters
from campaign.rules.provinces.state import Battle, Bonus


def with_bonuses(value: int, bonuses: Iterable[Bonus]) -> int:
    return value + value * sum(bonus.percent for bonus in bonuses) // 100


def set_points_at_table(field: Encounters) -> None:
    """Give each new battle its points at the table. One that was carried over keeps its own."""
    cap = field.state.world.rules.points_cap
    for province, battle in field.battles.items():
        if battle.carried:
            continue
        bonuses = {
            party: tuple(_BonusFinder(field, battle, party).bonuses()) for party in battle.parties
        }
        table = {
            party: with_bonuses(value, bonuses[party]) for party, value in battle.values.items()
        }
        capped = {party: min(points, cap or points) for party, points in table.items()}
        field.battles[province] = replace(battle, table=capped, bonuses=bonuses)


@dataclass(frozen=True, slots=True)
class _BonusFinder:
    """Finds one party's bonuses in one battle."""

    field: Encounters
    battle: Battle
    party: str

    def bonuses(self) -> Iterator[Bonus]:
        state, at = self.field.state, self.battle.province
        rules, land = state.world.rules, state.world.provinces[at]
        if rules.fort_bonus and land.fort and state.owners.get(at) == self.party:
            yield Bonus("fort", rules.fort_bonus, at)
        defence = rules.terrains.defence(land.terrain)
        if defence and self.battle.attacker not in (None, self.party):
            yield Bonus("terrain", defence, at)
        if rules.support_bonus and self.party in state.sides:
            for province in islice(self._supporters(), rules.most_support):
                yield Bonus("support", rules.support_bonus, province)

    def _supporters(self) -> Iterator[str]:
        """The province of each supporting force."""
        field, state, at = self.field, self.field.state, self.battle.province
        enemy = self.battle.opponent(self.party)
        least = self.battle.values[self.party] * state.world.rules.support_bonus
        for province in (at, *filter(self._is_quiet, state.world.provinces[at].borders)):
            for side in sorted(field.forces.get(province, ())):
                fights = province == at and side in self.battle.forces
                if fights or not state.allied(self.party, side) or not state.hostile(side, enemy):
                    continue
                if 100 * sum(t.value for t in field.troops(province, side).values()) >= least:
                    yield province

    def _is_quiet(self, province: str) -> bool:
        field = self.field
        busy = (field.battles, field.invasions, field.state.invasions)
        return not any(province in provinces for provinces in busy)
