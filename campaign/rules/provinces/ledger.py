"""Every regiment's numbers and whereabouts during an aftermath, and the armies after it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from campaign.rules.events import Event
from campaign.rules.provinces.events import (
    ArmySplit,
    CameIntoOpen,
    Destroyed,
    Figures,
    Retreated,
    ScoutsReturned,
    only,
)
from campaign.rules.provinces.fates import Party
from campaign.rules.provinces.forces import POINTS
from campaign.rules.provinces.refuges import Refuges
from campaign.rules.provinces.state import Army, Regiment, TurnInProgress, new_key


@dataclass(slots=True)
class Entry:
    """One regiment's numbers and whereabouts, or those of a whole army in points.

    `at` is None once the regiment is gone, but for those `away` as scouts.

    `apart` marks one that withdrew, deserted or re-formed (P30).
    """

    key: str
    army_key: str
    army: Army
    regiment: Regiment
    present: int
    away: int
    at: str | None
    apart: bool = False

    def figures(self, number: int) -> Figures:
        return Figures(army=self.army_key, regiment=self.key, unit=self.regiment.unit, count=number)

    def lose(self, number: int) -> None:
        self.present = max(0, self.present - number)
        if not self.present:
            self.at = None


class Ledger:
    def __init__(self, progress: TurnInProgress, events: list[Event]) -> None:
        self.state = progress.state
        self.events = events
        self.entries: dict[str, Entry] = {}
        self._forces: dict[tuple[str, str], list[Entry]] = {}
        out = {k: n for scouts in progress.scouts.values() for k, n in scouts.regiments.items()}
        for army_key, army in sorted(self.state.armies.items()):
            whole = {army_key: Regiment(POINTS, army.points)} if army.points else {}
            for key, regiment in sorted((whole or army.regiments).items()):
                away = min(out.get(key, 0), regiment.count)
                entry = Entry(key, army_key, army, regiment, regiment.count - away, away, army.at)
                self.entries[key] = entry
                if not army.hidden:
                    self._forces.setdefault((army.at, army.side), []).append(entry)

    def after_battle(self, party: Party) -> None:
        force = {entry.key: entry for entry in self._force(party.battle.province, party.key)}
        for fate in party.fates:
            if entry := force.pop(fate.key, None):
                # Figures who missed the battle (it was carried over, or a master added them)
                # come back to the regiment as scouts do.
                latecomers = max(0, entry.present - fate.troop.count)
                entry.away += latecomers
                entry.at = party.place_of(fate)
                entry.apart = fate.role in ("withdrew", "came_back")
                entry.lose(latecomers + fate.troop.count - fate.kept)
            elif entry := self.entries.get(fate.key):
                entry.lose(fate.troop.count - fate.kept)
        survives = any(fate.standing for fate in party.fates)
        for entry in force.values():
            entry.present, entry.away = 0, entry.away + entry.present
            entry.at = party.destination if survives else None

    def after_ambush(self, party: Party) -> None:
        fought = [(self.entries[f.key], f) for f in party.fates if f.key in self.entries]
        if party.key != party.battle.ambusher:
            for entry, fate in fought:
                entry.away = max(0, entry.away - fate.troop.count + fate.kept)
            return
        for entry, fate in fought:
            entry.lose(fate.troop.count - fate.kept)
        force = self._force(party.battle.province, party.key)
        if sum(entry.present for entry in force) <= sum(fate.wounded for fate in party.fates):
            for entry in force:
                entry.lose(0)

    def drive_out(self, province: str, side: str, refuge: str | None, rule: str) -> None:
        """A force that fought no battle here leaves: an invasion's loser, or a loser's friend."""
        force, audience = self._force(province, side), only(side)
        if force and refuge:
            self.events.append(
                Retreated(rule=rule, audience=audience, side=side, province=province, refuge=refuge)
            )
        for entry in force:
            entry.at = refuge
            if refuge is None and entry.present:
                self.events.append(
                    Destroyed(
                        rule=rule,
                        audience=audience,
                        side=side,
                        province=province,
                        figures=entry.figures(entry.present),
                        why="no_refuge",
                    )
                )
                entry.present = 0

    def bring_scouts_home(self, owners: Mapping[str, str], refuges: Refuges) -> None:
        """P19: scouts rejoin their regiment, re-form it, or are lost."""
        for entry in self.entries.values():
            if not entry.away:
                continue
            side, home = entry.army.side, entry.army.at
            outcome: Literal["rejoined", "reformed", "lost"] = "rejoined"
            if entry.at is None:
                is_home = self.state.allied(side, owners.get(home))
                entry.at = home if is_home else refuges.of(home, side)
                entry.apart = True
                outcome = "reformed" if entry.at else "lost"
            if entry.army.points:
                self._tell_of_latecomers(entry, outcome)
            else:
                self.events.append(
                    ScoutsReturned(
                        rule="P19",
                        audience=only(side),
                        side=side,
                        province=entry.at or home,
                        figures=entry.figures(entry.away),
                        outcome=outcome,
                    )
                )
            entry.present, entry.away = entry.present + entry.away, 0

    def _tell_of_latecomers(self, entry: Entry, outcome: str) -> None:
        """In points nobody leaves to scout, so those away are an army that missed its battle."""
        side, home = entry.army.side, entry.army.at
        told: dict[str, Any] = {
            "rule": "P52",
            "audience": only(side),
            "side": side,
            "province": home,
        }
        if entry.at is None:
            self.events.append(
                Destroyed(**told, figures=entry.figures(entry.away), why="no_refuge")
            )
        elif outcome == "reformed" and entry.at != home:
            self.events.append(Retreated(**told, refuge=entry.at))

    def armies(self, owners: Mapping[str, str]) -> dict[str, Army]:
        """One army for each place where an old army's regiments ended up (P30)."""
        parts: dict[str, dict[str, list[Entry]]] = {}
        for entry in self.entries.values():
            if entry.at is not None and entry.present > 0:
                parts.setdefault(entry.army_key, {}).setdefault(entry.at, []).append(entry)
        armies: dict[str, Army] = {}
        for key, places in parts.items():
            main, *others = sorted(places, key=lambda at: (all(e.apart for e in places[at]), at))
            armies[key] = self._army(key, main, places[main], owners)
            for place in others:
                new = self._split(key, place, armies)
                armies[new] = self._army(key, place, places[place], owners)
        return dict(sorted(armies.items()))

    def _force(self, province: str, party: str) -> list[Entry]:
        return self._forces.get((province, party), [])

    def _army(self, key: str, at: str, entries: list[Entry], owners: Mapping[str, str]) -> Army:
        old = self.state.armies[key]
        hidden = old.hidden and owners.get(at) != old.side
        if old.hidden and not hidden:
            self.events.append(
                CameIntoOpen(rule="P11", audience=(old.side,), side=old.side, army=key, province=at)
            )
        if old.points:
            return Army(old.side, at, {}, hidden, entries[0].present)
        regiments = {e.key: Regiment(e.regiment.unit, e.present, e.regiment.items) for e in entries}
        return Army(old.side, at, regiments, hidden)

    def _split(self, key: str, place: str, made: Mapping[str, Army]) -> str:
        side = self.state.armies[key].side
        keys = (new_key(key, self.state.turn, place, attempt) for attempt in count())
        new = next(k for k in keys if k not in self.state.armies and k not in made)
        self.events.append(
            ArmySplit(
                rule="P30", audience=only(side), side=side, army=key, new_army=new, province=place
            )
        )
        return new
