"""Playing a stored step again, to check it."""

from typing import Any

from campaign.core.models import Step
from campaign.core.rulesets import turn_ruleset_of
from campaign.rules import codec


def replay(step: Step) -> Any:
    """The state that a step's stored input gives, which must equal `step.after`."""
    turn = step.turn
    ruleset = turn_ruleset_of(turn.campaign)
    before = codec.load(ruleset.state_type, step.before)
    if step.kind == Step.Kind.MOVE:
        orders = codec.load(ruleset.orders_type, step.given)
        after = ruleset.move(before, orders, turn.dice)[0]
    else:
        progress = codec.load(ruleset.progress_type, step.progress)
        reports = codec.load(ruleset.reports_type, step.given)
        after = ruleset.close(before, progress, reports, turn.dice)[0]
    return codec.dump(after, ruleset.state_type)
