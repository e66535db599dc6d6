"""All of a turn's battles and finished invasions are applied together (P29 to P37, I15)."""

from collections.abc import Mapping
from typing import Literal

from campaign.rules.dice import Dice
from campaign.rules.events import NEUTRAL, Event
from campaign.rules.invasion import Status
from campaign.rules.provinces.events import BattleEnded, InvasionEnded, NotCaptured, only
from campaign.rules.provinces.fates import Party, PointsParty
from campaign.rules.provinces.judging import Judgement
from campaign.rules.provinces.ledger import Ledger
from campaign.rules.provinces.ownership import capture_events, falls_only_to_invasion
from campaign.rules.provinces.refuges import Refuges
from campaign.rules.provinces.reports import ProvinceReport, Result
from campaign.rules.provinces.state import Battle


class Aftermath:
    """Applies a turn's battles.

    It reads only the position after movement, so no battle's outcome depends on another's.
    """

    def __init__(self, refuges: Refuges, dice: Dice, events: list[Event]) -> None:
        self.refuges = refuges
        self.dice = dice
        self.events = events
        self.state = refuges.progress.state
        self.ledger = Ledger(refuges.progress, events)
        self.owners = dict(self.state.owners)
        self.invasions = dict(self.state.invasions)

    def apply_battle(self, battle: Battle, report: ProvinceReport, judgement: Judgement) -> None:
        rules = self.state.world.rules
        rule = "P28" if judgement.by_verdict else "P27" if judgement.never_crossed else "P26"
        self.events.append(
            BattleEnded(
                rule="P51" if rules.in_points else rule,
                audience=only(*battle.parties),
                province=battle.province,
                battle_kind=battle.kind,
                attacker=battle.attacker,
                ambusher=battle.ambusher,
                judgement=judgement,
            )
        )
        kind = PointsParty if rules.in_points else Party
        first, second = (
            kind(rules, key, battle, report, judgement, self._refuge(battle, key), self.events)
            for key in battle.parties
        )
        for party in (first, second):
            if party.lost:
                party.suffer_defeat(self.state.world)
        if battle.ambusher:
            self._after_ambush(first, second)
        else:
            self._after_battle(first, second)

    def end_invasions(self, statuses: Mapping[str, Status]) -> None:
        for province, invasion in sorted(self.state.invasions.items()):
            status = statuses.get(province, Status.RUNNING)
            if status == Status.RUNNING:
                continue
            del self.invasions[province]
            self.events.append(
                InvasionEnded(
                    rule="I15",
                    audience=None,
                    province=province,
                    invader=invasion.invader,
                    defender=invasion.defender,
                    status=str(status),
                )
            )
            conquered = status == Status.CONQUERED
            loser = invasion.defender if conquered else invasion.invader
            self.ledger.drive_out(province, loser, self.refuges.of(province, loser), "I15")
            if conquered:
                self._transfer(province, invasion.invader, "I15")

    def _refuge(self, battle: Battle, party: str) -> str | None:
        return None if battle.ambusher else self.refuges.of(battle.province, party)

    def _after_ambush(self, first: Party, second: Party) -> None:
        for party in (first, second):
            party.settle_deserters(party.key == party.battle.ambusher and not party.lost, "P37")
            party.tend_wounded(self.state.world, self.dice)
            self.ledger.after_ambush(party)

    def _after_battle(self, first: Party, second: Party) -> None:
        pairs = ((first, second), (second, first))
        swept = {p.key: other.holds_the_field and not p.holds_the_field for p, other in pairs}
        province = first.battle.province
        waiting = self.refuges.forces.get(province, {}).keys() - first.battle.forces.keys()
        for party, opponent in pairs:
            self._leave_the_field(party, swept[party.key])
            if party.lost or (party.judgement.result == Result.DRAW and swept[party.key]):
                waiting -= self._take_friends_along(party, opponent, waiting)
        self._capture(first, second, waiting)
        for party, opponent in pairs:
            owner = self.owners.get(province)
            at_home = party.key == NEUTRAL or self.state.allied(party.key, owner)
            party.settle_deserters(at_home and not party.lost and not opponent.in_province, "P35")
            party.tend_wounded(self.state.world, self.dice)
            self.ledger.after_battle(party)

    def _leave_the_field(self, party: Party, swept: bool) -> None:
        if party.lost:
            party.retreat(party.retreat_rule)
        elif party.judgement.result == Result.DRAW:
            chooses_to = party.withdraws_after_draw and party.refuge is not None
            if swept or chooses_to:
                party.retreat("P31")

    def _take_friends_along(self, beaten: Party, opponent: Party, waiting: set[str]) -> set[str]:
        """P44: the waiting forces that leave with a beaten friend."""
        province, hostile = beaten.battle.province, self.state.hostile
        friends = {s for s in waiting if not hostile(s, beaten.key) and hostile(s, opponent.key)}
        for side in sorted(friends):
            self.ledger.drive_out(province, side, self.refuges.of(province, side), "P44")
        return friends

    def _capture(self, first: Party, second: Party, waiting: set[str]) -> None:
        """P34: a party left alone in a foreign province takes it, if it is strong enough."""
        province = first.battle.province
        if first.in_province == second.in_province:
            return
        party = first if first.in_province else second
        owner = self.owners.get(province)
        if party.key not in self.state.sides or owner == party.key:
            return
        if any(self.state.hostile(party.key, onlooker) for onlooker in waiting):
            return
        pact = self.state.pact(party.key, owner)
        if pact and pact.since <= party.battle.turn:  # a battle from before the peace still counts
            self._fail(party, "P45", "at_peace")
        elif party.strength < party.strength_to_hold:
            self._fail(party, "P34", "too_weak")
            if party.refuge is not None and not pact:
                party.retreat("P34")
        elif falls_only_to_invasion(self.state, province):
            self._fail(party, "I15", "invasion_only")
        else:
            self._transfer(province, party.key, "P34")

    def _fail(
        self, party: Party, rule: str, why: Literal["too_weak", "invasion_only", "at_peace"]
    ) -> None:
        side, province = party.key, party.battle.province
        self.events.append(
            NotCaptured(rule=rule, audience=(side,), side=side, province=province, why=why)
        )

    def _transfer(self, province: str, side: str, rule: str) -> None:
        exists = side in self.state.sides and province in self.state.world.provinces
        if exists and self.owners.get(province) != side:
            self.owners[province] = side
            self.events.extend(capture_events(self.state, province, side, rule))
