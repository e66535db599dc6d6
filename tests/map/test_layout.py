import math

import pytest

from campaign.map.layout import SPACING, lay_out


@pytest.mark.parametrize("size", [1, 2, 7, 200])
def test_provinces_without_coordinates_never_overlap(size):
    places = lay_out({str(number): [] for number in range(size)})
    assert len(set(places.values())) == size
    assert min(min(place) for place in places.values()) > 0


def test_neighbours_are_put_near_each_other():
    ring = {str(n): [str((n - 1) % 24), str((n + 1) % 24)] for n in range(24)}
    places = lay_out(ring)
    assert max(math.dist(places[key], places[ring[key][0]]) for key in ring) < 2.5 * SPACING
