import json
import os
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from campaign.core.models import Campaign
from campaign.hosting.backups import archive
from campaign.hosting.folders import DATABASE_FILE
from campaign.map.models import Atlas
from tests.support.installation import Installation
from tests.support.visitor import Visitor, owner_password

FILL = """
from django.core.files.storage import default_storage
from django.core.files.base import ContentFile
User.objects.create(username="anna", name="Анна 'О' \\\\. Орлова")
default_storage.save("maps/карта.png", ContentFile(bytes(range(256))))
"""
SPOIL = """
from django.core.files.storage import default_storage
from django.core.files.base import ContentFile
User.objects.filter(username="anna").delete()
User.objects.create(username="boris")
default_storage.delete("maps/карта.png")
default_storage.save("later.png", ContentFile(b"later"))
"""


def contents(site):
    dump = json.loads(site.run("dumpdata", "--all").stdout)
    rows = [row for row in dump if row["model"] != "core.heartbeat"]  # the sweeps go on
    files = [path for path in (site.data / "uploads").rglob("*") if path.is_file()]
    uploads = {path.relative_to(site.data): path.read_bytes() for path in files}
    return rows, uploads, (site.data / "secret-key").read_text()


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_running_site_is_backed_up_and_restored(installation, database, request, tmp_path):
    new_site = Installation(tmp_path / "elsewhere")
    if database == "postgres":
        postgres = request.getfixturevalue("postgres")
        for site in (installation, new_site):
            site.env["DATABASE_URL"] = postgres.url_of(postgres.create_database())
    server = installation.serve()
    visitor = Visitor(server.url)
    visitor.sign_in("owner", owner_password(server.output))
    installation.python(FILL)
    before = contents(installation)
    assert list(before[1].values()) == [bytes(range(256))]

    backup = tmp_path / "backup.zip"
    installation.run("backup", backup)
    assert backup.stat().st_mode & 0o777 == 0o600
    installation.python(SPOIL)
    assert "boris" in visitor.open("/admin/accounts/user/").text

    assert "Saved the present state" in installation.run("restore", backup, "--yes").stdout
    assert contents(installation) == before
    assert "anna" in visitor.open("/admin/accounts/user/").text

    new_site.run("restore", backup)
    assert contents(new_site) == before
    assert new_site.python("print(User.objects.create(username='vera').pk)") == "3"


@pytest.fixture
def backup(transactional_db, tmp_path):
    User.objects.create(username="anna")
    path = archive.back_up(tmp_path / "backup.zip")
    User.objects.create(username="boris")
    return path


def rewritten(backup, files=None, **changes):
    with ZipFile(backup) as old:
        entries = {name: old.read(name) for name in old.namelist()} | (files or {})
    entries["manifest.json"] = json.dumps(json.loads(entries["manifest.json"]) | changes)
    with ZipFile(backup, "w") as new:
        for name, content in entries.items():
            new.writestr(name, content)


BROKEN_DUMPS = {"database.sql": "nonsense;", "database.sqlite3": "nonsense" * 200}


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_bytes(path.read_bytes()[:-300]), "is damaged"),
        (lambda path: rewritten(path, format=2), "newer Voevoda"),
        (lambda path: rewritten(path, migrations=[["core", "9999_future"]]), "newer Voevoda"),
        (lambda path: rewritten(path, database="Other"), "is a backup of Other"),
        (lambda path: rewritten(path, BROKEN_DUMPS), "psql failed|not a database"),
    ],
)
def test_a_backup_that_cannot_be_restored_changes_nothing(backup, spoil, words):
    spoil(backup)
    with pytest.raises(CommandError, match=words):
        call_command("restore", backup, "--yes")
    assert User.objects.count() == 2


def test_restore_asks_first(backup, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda question: "n")
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("restore", backup)
    assert User.objects.count() == 2


def test_backup_overwrites_nothing(backup):
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", backup)
    for _ in range(2):
        call_command("backup", backup.parent)
    assert len(list(backup.parent.iterdir())) == 3


def test_a_newer_pg_dumps_backup_is_restored_on_an_older_server(postgres_db, tmp_path):
    User.objects.create(username="anna")
    backup = archive.back_up(tmp_path / "backup.zip")
    with ZipFile(backup) as old:
        script = old.read("database.sql")
    if b"transaction_timeout" not in script:
        rewritten(backup, {"database.sql": b"SET transaction_timeout = 0;\n" + script})
    User.objects.all().delete()
    call_command("restore", backup, "--yes")
    assert User.objects.get().username == "anna"


def test_a_damaged_database_is_explained_and_replaced(installation, tmp_path):
    installation.run("migrate")
    installation.python(FILL)
    backup, live = tmp_path / "backup.zip", installation.data / DATABASE_FILE
    installation.run("backup", backup)
    whole = live.read_bytes()
    with closing(sqlite3.connect(live)) as database:
        [[page]] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'core_report'")
    one_page_lost = whole[: (page - 1) * 4096] + bytes(4096) + whole[page * 4096 :]

    for damaged in (b"nonsense" * 1000, whole[:100_000], one_page_lost):
        live.write_bytes(damaged)
        for command in (["backup"], ["restore", backup, "--yes"]):
            said = installation.run(*command, check=False).stderr
            assert said.endswith("Replace it with `voevoda restore --discard FILE`.\n")
        installation.run("restore", backup, "--yes", "--discard")
        assert installation.python("print(User.objects.get().username)") == "anna"
    assert len(list(installation.data.glob(f"damaged-*/{DATABASE_FILE}"))) == 2


def test_a_folder_that_is_not_there_does_not_become_a_file(backup, tmp_path):
    with pytest.raises(CommandError, match="There is no folder"):
        call_command("backup", f"{tmp_path}/unmounted/")
    assert not (tmp_path / "unmounted").exists()


def test_the_wrong_data_folder_is_refused(backup, settings, tmp_path):
    campaign = Campaign.objects.create(name="War")
    Atlas.objects.create(campaign=campaign, width=1, height=1, picture="maps/war.webp")
    settings.MEDIA_ROOT = tmp_path / "elsewhere"
    for command in (["backup"], ["restore", backup, "--yes"]):
        with pytest.raises(CommandError, match="Name its data folder with --data"):
            call_command(*command)
    assert User.objects.count() == 2
    settings.MEDIA_ROOT.mkdir()
    call_command("backup")


def test_nothing_is_migrated_without_its_backup(installation):
    installation.run("migrate", "contenttypes")
    (installation.data / "backups").touch()
    assert (
        "so it was not upgraded" in installation.run("migrate", check=False).stderr.split("\n")[0]
    )
    assert "[X]" not in installation.run("showmigrations", "core").stdout


def test_restore_keeps_a_linked_uploads_folder_and_the_files_owner(installation, tmp_path):
    installation.run("migrate")
    disk = tmp_path / "disk"
    disk.mkdir()
    (installation.data / "uploads").symlink_to(disk)
    installation.python(FILL)
    if os.geteuid() == 0:  # as under sudo
        for path in (installation.data, *installation.data.rglob("*")):
            os.chown(path, 1234, 1234)
    backup = installation.run("backup").stdout.strip()
    installation.python(SPOIL)

    installation.run("restore", backup, "--yes")
    assert (installation.data / "uploads").is_symlink()
    assert sorted(path.name for path in disk.rglob("*")) == ["maps", "карта.png"]
    owners = {path.stat().st_uid for path in (*installation.data.rglob("*"), *disk.rglob("*"))}
    assert owners == {installation.data.stat().st_uid}
