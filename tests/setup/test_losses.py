"""A new map, or the removal of a side, first says what will go."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.setup.models import Job
from tests.setup.files import png
from tests.support.cast import make_seat
from tests.support.wizard import losses_in

GENERATE = {"source": "generate", "generate-size": 12, "generate-language": "en"}


def upload_picture(wizard, **more):
    file = SimpleUploadedFile("map.png", png())
    values = {"source": "picture", "picture-file": file, "picture-provinces": 24}
    return wizard.post("map", values | more)


@pytest.mark.parametrize("ruleset", ["provinces", "invasion"])
def test_generate_asks_before_it_wipes_a_picture_map(begin, ruleset):
    wizard = begin(ruleset)
    assert upload_picture(wizard).status_code == 302  # nothing is lost with an untouched map
    wizard.work()
    assert "Finish editing" in wizard.text("map")
    for x in (100, 300):
        wizard.tap("place", x=x, y=100)
    question = wizard.post("map", GENERATE)
    assert losses_in(question) == {
        "The present map": ["Its picture", "2 provinces, with their names, borders and owners"]
    }
    assert wizard.agree(question, "no").status_code == 422
    assert not Job.objects.filter(status=Job.Status.WORKING).exists()
    wizard.agree(question)
    wizard.work()
    assert wizard.campaign.provinces.count() == 12
    assert wizard.post("map", GENERATE).status_code == 302


@pytest.mark.parametrize("change", [{"name": "Tver"}, {"x": 5}, {"income": 777}])
def test_a_generated_map_that_was_edited_is_not_replaced_unasked(wizard, change):
    wizard.campaign.provinces.filter(key="p1").update(**change)
    assert "36 provinces, with their names" in wizard.post("map", GENERATE).text
    refused = upload_picture(wizard)
    assert "Tick the box" in refused.text
    assert upload_picture(wizard, consent=refused.context["losses"].consent).status_code == 302


def test_removing_a_side_names_its_players(wizard):
    side = wizard.campaign.sides.first()
    make_seat(wizard.campaign, "Anna", side.key)
    question = wizard.submit("sides", {"remove": side.key, f"side-{side.key}-name": "Tver"})
    assert losses_in(question) == {
        "Sides that go": ["Tver"],
        "Players who lose their side": ["Anna"],
    }
    assert 'value="Tver"' in wizard.agree(question, "no").text
    assert wizard.campaign.sides.count() == 3
