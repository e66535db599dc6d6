import re

import pytest

from campaign.ui.modules import module


def test_a_module_names_all_its_imports_once():
    html = module("map/map.js")
    assert html.startswith('<script type="module" src="/static/map/map.js">')
    preloaded = re.findall(r'rel="modulepreload" href="/static/([^"]+)"', html)
    assert {"map/camera.js", "vendor/panzoom/panzoom.es.js"} <= set(preloaded)
    assert len(preloaded) == len(set(preloaded))


def test_a_missing_module_is_an_error():
    with pytest.raises(LookupError, match="nowhere"):
        module("js/nowhere.js")
