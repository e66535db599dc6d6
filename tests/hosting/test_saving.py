"""A locked database, a full disk and a read-only one. Each is made on the test's own connection."""

import errno
import sqlite3
from contextlib import closing, contextmanager
from io import BytesIO

import pytest
from django import forms
from django.core.management import call_command
from django.db import OperationalError, connection
from django.urls import reverse

from campaign.core.locking import locked
from campaign.core.models import Campaign
from campaign.core.refusals import shown_on
from campaign.history import archive
from campaign.history.archive import inserting
from campaign.hosting import health, usage
from tests.history.play import exported, unpacked
from tests.support.cast import make_user
from tests.support.war import make_war

pytestmark = pytest.mark.sqlite


def rival():
    return closing(sqlite3.connect(connection.settings_dict["NAME"], 0, isolation_level=None))


@contextmanager
def pragma(setting):
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {setting}")
    try:
        yield
    finally:
        connection.close()


@contextmanager
def busy():
    with pragma("busy_timeout = 0"), rival() as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def read_only():
    return pragma("query_only = ON")


@pytest.mark.parametrize(
    ("obstacle", "on_page", "for_owner"),
    [(busy, "busy with other work", "locked by"), (read_only, "cannot write", "read-only")],
)
def test_a_failure_to_save_is_put_in_words(
    transactional_db, client, monkeypatch, obstacle, on_page, for_owner
):
    monkeypatch.setattr(health, "LOCK_WAIT_MILLISECONDS", 0)
    client.force_login(make_user("Anna"))
    url, form = reverse("notifications:issue_feed"), forms.Form({})
    with obstacle():
        page = client.post(url)
        assert page.status_code == 503 and on_page in page.text
        assert on_page in client.post(url, headers={"HX-Request": "true"})["HX-Trigger"]
        with shown_on(form):
            make_user("Boris")
        assert on_page in form.non_field_errors()[0]
        report = client.get("/healthz")
        assert report.status_code == 503 and for_owner in report.json()["database"]["fault"]
        with pytest.raises(OperationalError) as failure:
            call_command("clearsessions")
        assert for_owner in usage.explain(failure.value)


def test_a_full_disk_is_put_in_words(transactional_db, client, monkeypatch):
    form = forms.Form({})
    with pragma("max_page_count = 1"), shown_on(form):  # which means: no more than it has
        make_user("Anna", last_name="x" * 20_000_000)
    assert "disk is full" in form.non_field_errors()[0]

    def no_room(**options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(health.tempfile, "TemporaryFile", no_room)
    assert "disk is full" in client.get("/healthz").json()["disk"]["fault"]


def test_others_write_during_an_export_and_while_a_load_is_read(transactional_db, monkeypatch):
    cast = make_war()
    names = []

    def rename_provinces():
        names.append(f"Renamed {len(names)}")
        with rival() as other:
            other.execute("UPDATE map_province SET name = ? || id", names[-1:])

    class Interrupted(BytesIO):
        def write(self, data):
            if not names:
                rename_provinces()
            return super().write(data)

    before, file = unpacked(exported(cast.master))["map.province"], Interrupted()
    archive.export_for(cast.master, file)
    assert names and unpacked(file.getvalue())["map.province"] == before

    def value_of(field, cell, usual=inserting.value_of):
        if field.name == "ruleset":
            rename_provinces()
        return usual(field, cell)

    monkeypatch.setattr(inserting, "value_of", value_of)
    seat = archive.load(BytesIO(file.getvalue()), cast.master.user)
    assert len(names) > 1 and Campaign.objects.filter(pk=seat.campaign_id).exists()
    with locked(seat.campaign_id) as loaded:
        assert loaded.turn.number == 1


def test_an_export_has_no_name_until_it_is_whole(cast, tmp_path, monkeypatch):
    target, seen = tmp_path / "war.voevoda", []

    def export(campaign, file, usual=archive.export_for_owner):
        usual(campaign, file)
        seen.append(target.exists())

    monkeypatch.setattr(archive, "export_for_owner", export)
    call_command("export", cast.campaign.key, target)
    assert seen == [False] and list(tmp_path.iterdir()) == [target]


def test_a_visit_that_cannot_be_noted_is_put_in_words_too(transactional_db, client):
    client.force_login(make_user("Anna"))
    client.raise_request_exception = False
    with busy():
        page = client.get("/", headers={"Accept-Language": "en"})
    assert page.status_code == 503 and "busy with other work" in page.text
