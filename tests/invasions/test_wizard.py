from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.battles.actions import attaching
from campaign.invasions.wizard import share_out
from campaign.readers.maps.generator.assemble import generate_map
from campaign.setup import starts
from tests.support.deleting import left_after_deleting
from tests.support.wizard import losses_in


@pytest.mark.parametrize(("seed", "sides"), [(6939, "abc"), (1, "abc"), (2, "ab"), (3, "abcd")])
def test_a_leagues_neighbours_start_within_a_province_of_each_other(seed, sides):
    dealt = starts.deal(generate_map(seed, 36), sides)
    land = share_out(dealt).provinces
    held = Counter(province.owner for province in land.values())
    assert held.keys() == set(sides)
    for key, province in land.items():
        if owner := dealt.provinces[key].owner:
            assert province.owner == owner
        else:
            assert all(held[province.owner] <= held[land[n].owner] + 1 for n in province.borders)


def test_a_leagues_editor_has_none_of_the_province_wars_tools(begin):
    wizard = begin("invasion")
    page = wizard.text("editor", "?province=p1")
    assert 'name="terrain"' in page
    for tool, values in (("income", {"income": 7}), ("mark", {"mark": "invasion"}), ("army", {})):
        assert wizard.tap(tool, "p1", **values).status_code == 409
    for name in ("income", "invasion", "army"):
        assert f'name="{name}"' not in page
        assert f'value="{name}"' not in page


def test_a_leagues_fair_starts_ask_only_once_land_was_painted(begin):
    wizard = begin("invasion")
    assert wizard.post("deal", {"land": ""}).status_code == 302
    one, other, _third = wizard.campaign.sides.all()
    province = one.provinces.first()
    wizard.tap("owner", province.key, owner=other.key)
    assert losses_in(wizard.post("deal", {"land": ""})) == {f"Land of {other}": [province.name]}


def test_an_invasion_is_deleted_with_its_uploads(duel, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    duel.pick()
    attaching.attach(duel.player(), duel.battle, SimpleUploadedFile("game.rec", b"moves"))
    assert left_after_deleting(duel.campaign, tmp_path) == []
