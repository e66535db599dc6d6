"""Where a force may retreat (P29, P45)."""

from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.provinces.forces import Forces
from campaign.rules.provinces.state import TurnInProgress


def legal_refuges(progress: TurnInProgress, province: str, party: str) -> tuple[str, ...]:
    state = progress.state
    if province not in state.world.provinces:
        return ()
    return tuple(
        other
        for other in sorted(state.world.provinces[province].borders)
        if state.allied(party, state.owners.get(other))
        and other not in state.invasions
        and not (other in progress.battles and progress.battles[other].carried)
    )


def check_refuge(progress: TurnInProgress, province: str, party: str, refuge: str | None) -> None:
    if refuge is not None and refuge not in legal_refuges(progress, province, party):
        raise RuleError(
            gettext_noop(
                "A refuge must be an adjacent province of the side's own or an ally's, "
                "and not closed."
            )
        )


@dataclass(frozen=True, slots=True)
class Refuges:
    """The refuges of one aftermath. `named` is by (province, party)."""

    progress: TurnInProgress
    forces: Forces
    named: Mapping[tuple[str, str], str | None]
    fought: Container[str]
    carried: Collection[str]

    def of(self, province: str, party: str) -> str | None:
        legal = legal_refuges(self.progress, province, party)
        options = [other for other in legal if other not in self.carried]
        # A named refuge may since have been closed, or given away by a master.
        if (named := self.named.get((province, party))) in options:
            return named
        armies = self.forces.get(province, {}).get(party, ())
        origins = {self.progress.came_from.get(army) for army in armies}
        owners = self.progress.state.owners
        return min(
            options,
            key=lambda at: (owners[at] != party, at in self.fought, at not in origins, at),
            default=None,
        )
