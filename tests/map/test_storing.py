"""Whatever stood on the map before, what is stored is what is read back."""

from random import Random

from campaign.map.actions import store_armies, store_owners
from campaign.map.facts import army_names
from campaign.map.models import Regiment
from campaign.map.world import read_armies, read_owners
from campaign.rules import provinces as rules

PROVINCES, SIDES = "abcdef", ["red", "blue", "green"]


def some(random, keys):
    return random.sample(keys, random.randint(0, len(keys)))


def random_army(random):
    regiments = {
        key: rules.Regiment(random.choice(["spear", "troll"]), random.randint(1, 2))
        for key in some(random, "xyz") or "x"
    }
    side = random.choice(["red", rules.NEUTRAL])
    return rules.Army(side, random.choice("ab"), regiments, random.random() < 0.2)


def test_armies_come_back_with_their_regiments(cast):
    random = Random(1)
    for _ in range(40):
        armies = {key: random_army(random) for key in some(random, ["r1", "b1", "n1", "n2"])}
        store_armies(cast.campaign, armies)
        assert read_armies(cast.campaign) == armies
        assert not Regiment.objects.filter(army__campaign=cast.campaign, army__on_map=False)


def test_owners_come_back(cast):
    random = Random(1)
    for owners in [
        {},
        *({p: random.choice(SIDES) for p in some(random, PROVINCES)} for _ in range(20)),
    ]:
        store_owners(cast.campaign, owners)
        assert read_owners(cast.campaign) == owners


def test_armies_keep_their_names_and_order_even_once_gone(cast):
    armies = read_armies(cast.campaign)
    before = army_names(cast.campaign, armies)
    gone, kept, *_others = armies
    store_armies(cast.campaign, {key: army for key, army in armies.items() if key != gone})
    for keys in ({kept}, {gone, kept}, set(armies), set()):
        names = army_names(cast.campaign, keys)
        assert names.keys() == keys
        assert list(names.items()) == [each for each in before.items() if each[0] in keys]
