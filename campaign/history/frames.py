"""One stop of the slider: the position after so many turns, as one audience knew it."""

from typing import Any

from campaign.battles.kinds import result_of, title_of
from campaign.battles.models import Battle, BattleQuerySet
from campaign.core.models import MASTERS, Membership, Side, Step, Turn
from campaign.core.rulesets import turn_ruleset_of
from campaign.rules import codec


def last_frame(turn: Turn) -> int:
    """The last frame's number: 0 is the opening, and each resolved movement adds one."""
    return turn.number - 1 if turn.phase == Turn.Phase.ORDERS else turn.number


def orders_of(turn: Turn) -> list[tuple[Side, list[str]]]:
    """Every side's orders in words. Call it only for a reader who may see everything."""
    campaign, ruleset = turn.campaign, turn_ruleset_of(turn.campaign)
    before, given = turn.steps.values_list("before", "given").get(kind=Step.Kind.MOVE)
    state, orders = codec.load(ruleset.state_type, before), codec.load(ruleset.orders_type, given)
    words = ruleset.describe_orders(campaign, state, orders)
    return [(side, list(words.get(side.key, ()))) for side in campaign.sides.all()]


def battles_known(seat: Membership, audience: str) -> BattleQuerySet:
    battles = seat.campaign.battles.counted()
    if audience == MASTERS:
        return battles.with_parties()
    if audience == seat.audience:
        return battles.known_to(seat).with_parties()
    return battles.filter(parties__side__key=audience).with_parties()


def chronicle_entry(battle: Battle, seat: Membership) -> dict[str, Any]:
    return {
        "battle": battle,
        "title": title_of(battle, seat),
        "result": result_of(battle),
        "parties": [
            {"party": party, "players": ", ".join(map(str, party.appearances.all()))}
            for party in battle.parties.all()
        ],
    }
