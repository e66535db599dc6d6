from collections import Counter

import pytest

from campaign.readers.maps.generator.assemble import generate_map
from campaign.setup import starts


@pytest.mark.parametrize(("seed", "sides"), [(6939, "abc"), (1, "abc"), (2, "ab"), (3, "abcd")])
def test_a_leagues_neighbours_start_within_a_province_of_each_other(seed, sides):
    dealt = starts.deal(generate_map(seed, 36), sides)
    land = starts.share_out(dealt).provinces
    held = Counter(province.owner for province in land.values())
    assert held.keys() == set(sides)
    for key, province in land.items():
        if owner := dealt.provinces[key].owner:
            assert province.owner == owner
        else:
            assert all(held[province.owner] <= held[land[n].owner] + 1 for n in province.borders)
