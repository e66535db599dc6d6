from xml.etree import ElementTree

import pytest

from campaign.core import heraldry


def test_every_emblem_has_its_own_colour_and_pattern():
    patterns = {heraldry.PATTERNS[emblem] for emblem in heraldry.EMBLEMS}
    assert len(patterns) == len(set(heraldry.COLOURS)) == len(heraldry.EMBLEMS)


@pytest.mark.parametrize("index", range(len(heraldry.EMBLEMS)))
def test_an_emblem_stands_out_on_its_shield(index):
    svg = heraldry.shield_svg(heraldry.COLOURS[index], heraldry.EMBLEMS[index])
    field, charge = ElementTree.fromstring(svg)
    dark, light = sorted(map(heraldry.luminance, (field.get("fill"), charge.get("stroke"))))
    assert (light + 0.05) / (dark + 0.05) >= 3


def test_an_unknown_colour_or_emblem_looks_neutral():
    neutral = heraldry.shield_svg(heraldry.NEUTRAL_COLOUR, heraldry.NEUTRAL_EMBLEM)
    assert heraldry.shield_svg('"><script>', "<b>") == neutral
