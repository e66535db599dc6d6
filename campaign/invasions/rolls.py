"""What an invasion's seed has decided, besides who plays: maps, and battles that nobody played."""

from collections.abc import Iterator
from functools import partial

from campaign.battles.models import Battle
from campaign.core.rulesets import DiceSource
from campaign.invasions.models import Invasion
from campaign.invasions.position import Verdict
from campaign.rules import codec
from campaign.rules.dice import Roll
from campaign.rules.invasion import Outcome

OUTCOMES = tuple(Outcome)


def outcome_roll_name(battle: Battle) -> str:
    """The name of the roll that picks among `OUTCOMES`."""
    return f"outcome.{battle.subject.partition('.')[2]}"


def dice_source_of(invasion: Invasion) -> DiceSource:
    retired = [each.seed for each in invasion.retired_seeds.all()]
    return DiceSource(
        key=invasion.key,
        title=str(invasion),
        opened_at=invasion.opened_at,
        seeds=[invasion.seed, *reversed(retired)],
        rolls=partial(_rolls, invasion),
        battles=invasion.battles.all(),
    )


def _rolls(invasion: Invasion) -> Iterator[Roll]:
    positions = [*(result.before for result in invasion.results.all()), invasion.position]
    yield from (ground.lot for each in positions for ground in each.maps.values() if ground.lot)
    for battle in invasion.battles.filter(settled_by=Battle.SettledBy.DICE):
        drawn = codec.load(Verdict, battle.verdict).outcome
        yield Roll(outcome_roll_name(battle), OUTCOMES.index(drawn) + 1, sides=len(OUTCOMES))
