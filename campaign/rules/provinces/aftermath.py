"""All of a turn's battles and finished invasions are applied together (P29 to P37, I15)."""

from collections.abc import Mapping
from typing import Literal

from campaign.rules.dice import Dice
from campaign.rules.events import NEUTRAL, Event
from campaign.rules.invasion import Status
from campaign.rules.provinces.events import BattleEnded, InvasionEnded, NotCaptured, only
from campaign.rules.provinces.fates import Party
from campaign.rules.provinces.forces import STRENGTH_TO_HOLD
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
        self.events.append(
            BattleEnded(
                rule="P28" if judgement.by_verdict else "P27" if judgement.never_crossed else "P26",
                audience=only(*battle.parties),
                province=battle.province,
                battle_kind=battle.kind,
                attacker=battle.attacker,
                ambusher=battle.ambusher,
                judgement=judgement,
            )
        )
        first, second = (
            Party(key, battle, report, judgement, self._refuge(battle, key), self.events)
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
            self.ledger.drive_out(province, loser, self.refuges.of(province, loser))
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
        for party in (first, second):
            self._leave_the_field(party, swept[party.key])
        self._capture(first, second)
        for party, opponent in pairs:
            at_home = party.key in (NEUTRAL, self.owners.get(party.battle.province))
            party.settle_deserters(at_home and not party.lost and not opponent.in_province, "P35")
            party.tend_wounded(self.state.world, self.dice)
            self.ledger.after_battle(party)

    def _leave_the_field(self, party: Party, swept: bool) -> None:
        if party.lost:
            party.retreat("P32")
        elif party.judgement.result == Result.DRAW:
            chooses_to = party.report.halves[party.key].withdraw and party.refuge is not None
            if swept or chooses_to:
                party.retreat("P31")

    def _capture(self, first: Party, second: Party) -> None:
        """P34: a party left alone in a foreign province takes it, if it is strong enough."""
        province = first.battle.province
        onlookers = self.refuges.forces.get(province, {}).keys() - first.battle.forces.keys()
        if onlookers or first.in_province == second.in_province:
            return
        party = first if first.in_province else second
        if party.key not in self.state.sides or self.owners.get(province) == party.key:
            return
        if party.strength < STRENGTH_TO_HOLD:
            self._fail(party, "P34", "too_weak")
            if party.refuge is not None:
                party.retreat("P34")
        elif falls_only_to_invasion(self.state, province):
            self._fail(party, "I15", "invasion_only")
        else:
            self._transfer(province, party.key, "P34")

    def _fail(self, party: Party, rule: str, why: Literal["too_weak", "invasion_only"]) -> None:
        side, province = party.key, party.battle.province
        self.events.append(
            NotCaptured(rule=rule, audience=(side,), side=side, province=province, why=why)
        )

    def _transfer(self, province: str, side: str, rule: str) -> None:
        exists = side in self.state.sides and province in self.state.world.provinces
        if exists and self.owners.get(province) != side:
            self.owners[province] = side
            self.events.extend(capture_events(self.state, province, side, rule))
