from collections import Counter

import pytest
from django.utils import translation

from campaign.provinces.wizard import ready_lists
from campaign.readers.maps.generator import generate_map
from campaign.rules.provinces.forces import army_value
from campaign.rules.provinces.scenario import read_scenario, to_state


@pytest.mark.parametrize(("size", "sides"), [(10, 2), (40, 4), (120, 8)])
def test_every_side_starts_with_the_same_value_of_its_own_race(size, sides):
    draft = generate_map(1, size, [f"s{number}" for number in range(sides)])
    state = to_state(read_scenario(ready_lists.starter_scenario(draft)))

    values = Counter()
    for army in state.armies.values():
        values[army.side] += army_value(state.world, army)
        race = state.sides[army.side].race if army.side in state.sides else None
        assert {state.world.units[r.unit].race for r in army.regiments.values()} == {race}
        assert state.owners.get(army.at, "neutral") == army.side
    assert {values[side] for side in state.sides} == {ready_lists.MAIN_ARMY + ready_lists.VANGUARD}
    assert values["neutral"]


def test_every_free_fort_has_a_garrison():
    draft = generate_map(4, 40, ["a", "b"])
    held = {
        army["at"]
        for army in ready_lists.neutral_garrisons(draft, ready_lists.unit_lists()).values()
    }
    forts = {key for key, p in draft.provinces.items() if p.fort and not p.owner}
    assert forts and forts < held


def test_a_clubs_own_list_is_mustered_as_far_as_it_goes():
    draft = generate_map(4, 20, ["a", "b"])
    units = {"rat": {"race": "rats", "kind": "warrior", "cost": 7}}
    armies = ready_lists.starting_armies(
        draft, {"a": "rats", "b": "cats", "landless": "rats"}, units
    )
    counts = [r["count"] for army in armies.values() for r in army["regiments"].values()]
    assert counts == [85, 60]
    assert ready_lists.neutral_garrisons(draft, units) == {}


def test_names_are_in_the_active_language():
    with translation.override("ru"):
        assert ready_lists.races()["orcs"]["name"] == "Орки"
        assert ready_lists.unit_lists()["pikemen"]["name"] == "Пикинёры"
