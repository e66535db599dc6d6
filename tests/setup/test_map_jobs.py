import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaign.core import rates
from campaign.core.models import Campaign
from campaign.readers import limits
from campaign.readers.maps.draft import MapDraft, ProvinceDraft, SideDraft
from campaign.setup import review
from campaign.setup.actions import jobs, mapping
from campaign.setup.models import Job
from tests.readers.shapes import box, feature, file
from tests.setup.files import png, squares, workbook
from tests.support.cast import make_seat


def upload(wizard, source, data):
    values = {"source": source, f"{source}-file": SimpleUploadedFile("map", data)}
    return wizard.post("map", values | {"picture-provinces": 20})


def generate(wizard, size):
    values = {"generate-size": size, "generate-seed": "7", "generate-language": "ru"}
    return wizard.post("map", values | {"source": "generate"})


def test_a_job_blocks_the_start_and_is_applied_once(wizard):
    generate(wizard, 12)
    assert "<progress" in wizard.text("map")
    assert review.findings(wizard.campaign)[0].blocks
    wizard.work()
    rows = list(wizard.campaign.provinces.values_list("pk"))
    wizard.work()
    assert len(rows) == 12
    assert list(wizard.campaign.provinces.values_list("pk")) == rows
    assert "12 provinces" in wizard.text("map")
    assert not Job.objects.exists()


def test_the_sweep_finds_a_lost_job_and_one_whose_worker_died(
    wizard, django_capture_on_commit_callbacks
):
    generate(wizard, 12)
    now = timezone.now()
    for worked_at, provinces in ((now, 36), (now - timedelta(minutes=5), 12)):
        Job.objects.update(worked_at=worked_at, attempts=1)
        with django_capture_on_commit_callbacks(execute=True):
            jobs.queue_due_jobs(now)
        assert wizard.campaign.provinces.count() == provinces


def test_a_job_cancelled_while_it_parses_changes_nothing(wizard, monkeypatch):
    generate(wizard, 12)
    parse = jobs.importing.new_map

    def cancel_meanwhile(job, report):
        wizard.post("map", {"cancel": ""})
        return parse(job, report)

    monkeypatch.setattr(jobs.importing, "new_map", cancel_meanwhile)
    wizard.work()
    assert wizard.campaign.provinces.count() == 36


def test_geojson_offers_its_names_and_features(wizard):
    upload(wizard, "geojson", squares(12))
    wizard.work()
    assert wizard.submit("map", {"keep": ""}).status_code == 422
    wizard.submit("map", {"keep": "1 2 3 4 5 6", "name_property": "code"})
    wizard.work()
    names = wizard.campaign.provinces.values_list("name", flat=True)
    assert list(names) == [f"Code {n}" for n in range(6)]
    assert all(side.provinces.exists() for side in wizard.campaign.sides.all())


@pytest.mark.parametrize("source", ["geojson", "picture"])
def test_a_failed_import_leaves_nothing(wizard, source, tmp_path):
    upload(wizard, source, b"{not a map")
    wizard.work()
    assert not Job.objects.get().upload
    assert "Nothing was imported" in wizard.text("map")
    assert not Job.objects.exists()
    assert wizard.campaign.provinces.count() == 36
    assert list(tmp_path.rglob("*.*")) == []


def test_a_picture_goes_with_its_map(wizard, tmp_path, django_capture_on_commit_callbacks):
    upload(wizard, "picture", png())
    wizard.work()
    assert wizard.client.get(wizard.url("map")).url == wizard.url("editor")
    assert len(list(tmp_path.rglob("*.webp"))) == 1
    with django_capture_on_commit_callbacks(execute=True):
        wizard.agree(generate(wizard, 10))
    assert list(tmp_path.rglob("*.webp")) == []


def test_uploads_are_limited_in_size_and_rate(wizard, monkeypatch):
    large = SimpleUploadedFile("units.csv", b"x" * (limits.SHEET_BYTES + 1))
    assert "larger than 5 MB" in wizard.post("import_units", {"file": large}).text
    monkeypatch.setattr(rates, "UPLOADS_AN_HOUR", 1)
    assert upload(wizard, "picture", png()).status_code == 302
    assert "Try again later" in upload(wizard, "picture", png()).text


def test_states_become_the_sides_and_keep_the_players(wizard):
    campaign = wizard.campaign
    seat = make_seat(campaign, "Player", campaign.sides.first().key)
    provinces = {
        key: ProvinceDraft(name=key, centre=(100 * n, 50), owner=key) for n, key in enumerate("abc")
    }
    states = {key: SideDraft(name=key.upper()) for key in "abc"}
    draft = MapDraft(width=300, height=100, provinces=provinces, sides=states)
    mapping.install(campaign, mapping.NewMap(draft=draft, states=("c", "a")))
    seat.refresh_from_db()
    assert seat.side.name == "C"
    assert dict(campaign.provinces.values_list("key", "owner__name")) == {
        "a": "A",
        "b": None,
        "c": "C",
    }
    assert campaign.sides.count() == 2


def from_file(wizard, document):
    wizard.client.post("/new/file/", {"file": SimpleUploadedFile("war.yaml", document.encode())})
    wizard.work()
    return wizard.client.get("/new/file/", follow=True).text


def test_a_campaign_starts_from_a_scenario(wizard):
    document = "{ruleset: provinces, name: Mine, sides: {a: {}, b: {}}, provinces: "
    assert "Nothing was imported" in from_file(wizard, document + "{x: {owner: c}}}")
    assert Campaign.objects.count() == 1
    page = from_file(wizard, document + "{x: {owner: a, borders: [y]}, y: {owner: b}}}")
    assert "ready to start" in page
    assert Campaign.objects.get(name="Mine").provinces.count() == 2


def test_repairs_are_listed_before_and_after_the_import(wizard):
    document = json.loads(squares(6))
    document["features"].append(feature("<b>Line", [[[0, 0], [1, 1], [2, 2]]]))
    upload(wizard, "geojson", json.dumps(document).encode())
    wizard.work()
    note = "no area or only a sliver (1): &lt;b&gt;Line."
    assert note in wizard.text("map")
    wizard.submit("map", {})
    wizard.work()
    assert note in wizard.text("map")
    assert wizard.campaign.provinces.count() == 6


def test_a_map_in_pixels_can_be_put_the_right_way_up(wizard):
    bands = (feature(f"Band {n}", [box(100, 100 + 200 * n, 400, 200)]) for n in range(4))
    upload(wizard, "geojson", file(*bands))
    wizard.work()
    assert '<option value="plane" selected>' in wizard.text("map")
    wizard.submit("map", {"coordinates": "pixels"})
    wizard.work()
    assert wizard.campaign.provinces.order_by("y").first().name == "Band 0"


def test_a_file_that_is_too_much_as_a_whole_still_offers_its_shapes(wizard, monkeypatch):
    monkeypatch.setattr(limits, "MAP_PROVINCES", 6)
    upload(wizard, "geojson", squares(9))
    wizard.work()
    assert "too many provinces: 9" in wizard.text("map")
    wizard.submit("map", {"keep": "1 2 3 4 5 6"})
    wizard.work()
    assert wizard.campaign.provinces.count() == 6


def test_a_file_that_is_no_campaign_is_named(wizard):
    for data, kind in (
        (png(), "a picture"),
        (workbook([["name"]]), "a table"),
        (b"<svg/>", "an SVG"),
    ):
        wizard.client.post("/new/file/", {"file": SimpleUploadedFile("war.zip", data)})
        wizard.work()
        assert f"This is {kind}" in wizard.client.get("/new/file/").text


def test_a_map_is_read_in_the_encoding_that_the_master_chose(wizard):
    names = ["ОКА", "УФА", "ЯМ", "ЮГ"]
    text = json.loads(file(*(feature(name, [box(n, 0)]) for n, name in enumerate(names))))
    data = SimpleUploadedFile("map", json.dumps(text, ensure_ascii=False).encode("koi8-r"))
    wizard.post("map", {"source": "geojson", "geojson-file": data, "geojson-encoding": "cp1251"})
    wizard.work()
    assert "The file was read as Windows-1251." in wizard.text("map")
    wizard.submit("map", {})
    wizard.work()
    read = {name.encode("koi8-r").decode("cp1251") for name in names}
    assert set(wizard.campaign.provinces.values_list("name", flat=True)) == read
