"""All that is said of how a battle went, as one value that can be swapped for another."""

from dataclasses import dataclass
from typing import Any

from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle


@dataclass(frozen=True, kw_only=True)
class FiledResult:
    """A battle's reports by party and its verdict, in the shapes of the battle's kind."""

    reports: dict[str, Any]
    verdict: Any = None
    reason: str = ""
    settled_by: Battle.SettledBy = Battle.SettledBy.MASTER

    @classmethod
    def of(cls, battle: Battle) -> "FiledResult":
        return cls(
            reports={party.key: party.report for party in battle.parties.all()},
            verdict=battle.verdict,
            reason=battle.verdict_reason,
            settled_by=Battle.SettledBy(battle.settled_by or Battle.SettledBy.MASTER),
        )

    def upon(self, battle: Battle) -> Battle:
        """A copy of the battle that says this instead. Nothing is saved."""
        copy = Battle.objects.with_parties().get(pk=battle.pk)
        copy.verdict, copy.verdict_reason = self.verdict, self.reason
        copy.settled_by = self.settled_by
        for party in copy.parties.all():
            party.report = self.reports.get(party.key)
        copy.is_amended, copy.judgement = True, kind_of(copy).judge(copy)
        return copy
