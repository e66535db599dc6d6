"""Once a campaign has ended: every recorded roll, worked out again from its seed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from campaign.battles.kinds import kind_of, title_of
from campaign.battles.models import Battle, Party
from campaign.core.knowledge import events_of
from campaign.core.models import MASTERS, Campaign, Turn
from campaign.core.rulesets import DiceSource, ruleset_of
from campaign.rules.dice import Dice, Roll


@dataclass(frozen=True)
class Check:
    roll: Roll
    recomputed: int

    @property
    def holds(self) -> bool:
        return self.roll.value == self.recomputed


def sources_of(campaign: Campaign) -> list[DiceSource]:
    """Each turn, and whatever else has a seed of its own, the newest first."""
    sources = [*map(_source_of, campaign.turns.all()), *ruleset_of(campaign).dice_sources(campaign)]
    return sorted(sources, key=lambda source: source.opened_at)[::-1]


def _source_of(turn: Turn) -> DiceSource:
    return DiceSource(
        key=turn.key,
        title=str(turn),
        opened_at=turn.opened_at,
        seeds=[turn.seed],
        rolls=partial(_told, turn),
        battles=turn.battles.all(),
        is_rolled_back=turn.superseded_at is not None,
    )


def rolls_of(source: DiceSource) -> list[Check]:
    """Each roll of this source, checked against its seeds, and listed once."""
    draws = _draws(Party.objects.filter(battle__in=source.battles))
    return [_check(source.seeds, roll) for roll in dict.fromkeys([*source.rolls(), *draws])]


def _told(turn: Turn) -> Iterator[Roll]:
    steps = events_of(turn, MASTERS).values()
    return (roll for events in steps for event in events for roll in event.rolls)


def _draws(parties: Iterable[Party]) -> Iterator[Roll]:
    """A draw among several players is a die with a side for each."""
    for pick in (pick for party in parties for pick in party.draw):
        among = pick["among"]
        if len(among) > 1:
            drawn = among.index(pick["drawn"]) + 1 if pick["drawn"] in among else 0
            yield Roll(pick["roll"], drawn, sides=len(among))


def _check(seeds: Sequence[str], roll: Roll) -> Check:
    checks = [Check(roll, Dice(seed).roll(roll.name, roll.sides).value) for seed in seeds]
    return next((check for check in checks if check.holds), checks[0])


def dice_battles_of(source: DiceSource) -> list[tuple[str, bool]]:
    """Each battle with a report that dice wrote, and whether the seed gives that report again."""
    checked = []
    for battle in Battle.objects.filter(pk__in=source.battles).with_parties():
        parties = [party for party in battle.parties.all() if party.is_rolled]
        if parties and kind_of(battle).has_dice:
            rolled = kind_of(battle).roll(battle).reports
            checked.append((title_of(battle), all(p.report == rolled.get(p.key) for p in parties)))
    return checked
