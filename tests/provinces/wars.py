"""A war on a generated map, for tests that need a real one."""

from campaign.readers.maps.generator import generate_map
from tests.support.war import SCENARIO, army, make_war


def make_mapped_war(size=40, armies=3):
    land = generate_map(7, size, list(SCENARIO["sides"])).as_scenario()
    places = land["provinces"]
    troops = {}
    for side in SCENARIO["sides"]:
        own = [key for key, place in places.items() if place["owner"] == side]
        own.sort(key=lambda key: not places[key]["fort"])
        for n in range(armies):
            regiments = {f"{side}{n}s": ("spear", 30 + n), f"{side}{n}c": ("captain", 1)}
            troops[f"{side}{n}"] = army(side, own[n % len(own)], **regiments)
    return make_war({"map": land["map"], "provinces": places, "armies": troops})
