from dataclasses import replace

from campaign.core.models import Campaign
from campaign.core.sides import create_sides
from campaign.grid import storage
from campaign.rules import codec
from campaign.rules.grid import State


def load(campaign: Campaign, state: State) -> None:
    """A campaign counts its turns from 1, so a later position keeps the turns that it has left."""
    rules = state.rules
    if rules.last_turn:
        rules = replace(rules, last_turn=max(1, rules.last_turn - state.turn + 1))
    campaign.rules = codec.dump(rules)
    campaign.save(update_fields=["rules"])
    create_sides(campaign, state.sides)
    named = state.with_squads(replace(s, name=s.name or s.id) for s in state.squads.values())
    storage.write_state(campaign, replace(named, turn=1))
