from xml.etree import ElementTree

import pytest
from django.core.files.base import ContentFile

from campaign.core.models import MASTERS, PUBLIC
from campaign.map.actions import revise
from campaign.map.facts import map_facts_of
from campaign.map.models import Army, Atlas


@pytest.mark.parametrize(
    ("who", "audience", "armies"),
    [
        ("player", "red", {"r1"}),
        ("player", PUBLIC, set()),
        ("player", "blue", None),
        ("player", MASTERS, None),
        ("spectator", PUBLIC, set()),
        ("spectator", "red", None),
        ("master", "blue", {"b1"}),
        ("master", MASTERS, {"r1", "b1"}),
        ("master", "nobody", None),
    ],
)
def test_an_image_holds_only_what_its_audience_may_see(cast, client_of, who, audience, armies):
    Army.objects.update(name="<Host & Co>")
    reply = client_of(getattr(cast, who)).get(
        cast.campaign.url("provinces:image"), {"for": audience}
    )
    if armies is None:
        assert reply.status_code == 404
    else:
        drawn = ElementTree.fromstring(reply.content).iterfind(".//*[@data-army]")
        assert {banner.get("data-army") for banner in drawn} == armies


def test_a_browser_keeps_the_picture_until_it_is_replaced(cast, client_of):
    atlas = Atlas.objects.get(campaign=cast.campaign)
    atlas.picture.save("map.webp", ContentFile(b"RIFF"))
    client, url = client_of(cast.player), cast.campaign.url("map:picture")
    revise(cast.campaign)
    first = map_facts_of(cast.campaign).picture_url
    revise(cast.campaign)
    assert map_facts_of(cast.campaign).picture_url == first == f"{url}?v={atlas.picture_version}"
    old = atlas.picture_version
    atlas.picture.save("map.webp", ContentFile(b"RIFF"))
    for version, wanted in [(atlas.picture_version, "immutable"), (old, "no-store")]:
        reply = client.get(url, {"v": version})
        assert reply.getvalue() == b"RIFF" and wanted in reply["Cache-Control"]


def test_a_picture_that_is_gone_from_the_disk_breaks_no_page(cast, client_of):
    Atlas.objects.update(picture="maps/gone.webp", revision="with a picture")
    client = client_of(cast.player)
    assert client.get(cast.campaign.url("map:picture")).status_code == 404
    assert b'data-army="r1"' in client.get(cast.campaign.url("provinces:image")).content
