from dataclasses import replace

from campaign.core.heraldry import COLOURS, EMBLEMS, safe_colour
from campaign.core.models import Campaign
from campaign.grid import store
from campaign.rules import codec
from campaign.rules.grid import State


def load(campaign: Campaign, state: State) -> None:
    """A campaign counts its turns from 1, so a later position keeps the turns that it has left."""
    rules = state.rules
    if rules.last_turn:
        rules = replace(rules, last_turn=max(1, rules.last_turn - state.turn + 1))
    campaign.rules = codec.dump(rules)
    campaign.save(update_fields=["rules"])
    for n, (key, side) in enumerate(state.sides.items()):
        is_colour = safe_colour(side.colour) == side.colour.lower()
        look = {
            "name": (side.name or key)[:80],
            "colour": side.colour if is_colour else COLOURS[n % len(COLOURS)],
            "emblem": side.emblem if side.emblem in EMBLEMS else EMBLEMS[n % len(EMBLEMS)],
        }
        campaign.sides.update_or_create(key=key, defaults=look)
    named = state.with_squads(replace(s, name=s.name or s.id) for s in state.squads.values())
    store.write_state(campaign, replace(named, turn=1))
